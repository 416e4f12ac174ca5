#include "cli/command.hpp"

#include <memory>
#include <sstream>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "bench/common/build_info.hpp"
#include "cli/output.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::cli {
namespace {

/// The innermost command named so far, and the words that name it.
std::pair<const CLI::App*, std::string> named_command(const CLI::App& root) {
  const CLI::App* app = &root;
  std::string words = root.get_name();
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    words += " " + app->get_name();
  }
  return {app, words};
}

InputError usage_error(const CLI::App& root, const std::string& cause) {
  return InputError{fmt::format("{}; see `{} --help`", cause, named_command(root).second)};
}

/// Says that the innermost command needs a subcommand, or does not know `extras`.
std::string missing_or_unknown(const CLI::App& root, const std::vector<std::string>& extras) {
  std::vector<std::string> choices;
  for (const CLI::App* choice : named_command(root).first->get_subcommands({})) {
    if (!choice->get_group().empty()) choices.push_back(choice->get_name());
  }
  if (extras.empty()) return "choose a command from " + join(choices);
  if (extras.front().starts_with('-')) return "unknown flag " + quote(extras.front());
  if (choices.empty()) return "unexpected argument " + quote(extras.front());
  return fmt::format("unknown command {}; choose from {}", quote(extras.front()), join(choices));
}

/// The flag puts what it is given in `values`.
CLI::Option* add_flag_for(const bench::Option& row, CLI::App& command,
                          std::vector<std::string>& values) {
  if (row.type == bench::Option::Type::flag)
    return command.add_flag_function(
        row.flag(), [&values](std::int64_t count) { values = {count > 0 ? "true" : "false"}; });
  CLI::Option* const added =
      row.type == bench::Option::Type::list
          ? command.add_option(row.flag(), values)->allow_extra_args(row.flag() == row.name)
          : command.add_option_function<std::string>(
                row.flag(), [&values](const std::string& value) { values = {value}; });
  return added->type_name(row.placeholder);
}

Outline outline_of(const CLI::App& app) {
  Outline outline{app.get_name(), app.get_description(), {}, {}};
  for (const CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr() && !option->get_group().empty())
      outline.flags.push_back({option->get_name(),
                               option->get_expected_max() == 0 ? "" : option->get_type_name(),
                               option->get_description()});
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    if (!command->get_group().empty()) outline.commands.push_back(outline_of(*command));
  }
  return outline;
}

}  // namespace

ExitCode Command::parse_and_run(const std::string& name, int argc, const char* const* argv,
                                const std::function<void(Command)>& define) {
  CLI::App app("Benchmarks parallel puzzle solvers, and checks every answer.", name);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(26);
  // `run --against` knows a build by this, whatever its program is called.
  const std::string product = name.starts_with("puzzlebench") ? name : "puzzlebench";
  app.set_version_flag("--version", fmt::format("{} {} ({})", product, bench::build_info::version,
                                                bench::build_info::commit));
  Parse parse;
  define(Command(app, parse));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {  // --help or --version.
    std::ostringstream text;
    app.exit(request, text);
    print(text.view());
    return ExitCode::answered;
  } catch (const CLI::ExtrasError&) {
    throw usage_error(app, missing_or_unknown(app, app.remaining(/*recurse=*/true)));
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, printable(error.what()));
  }
  if (!parse.chosen) throw usage_error(app, missing_or_unknown(app, {}));
  return parse.chosen();
}

Command Command::group(const std::string& name, const std::string& help) const {
  return {*app_->add_subcommand(name, help), *parse_};
}

void Command::add(const std::string& name, const std::string& help, const Options& rows,
                  Action action, unsigned purpose) const {
  CLI::App* const command = app_->add_subcommand(name, help);
  if (help.empty()) command->group("");
  const auto given = std::make_shared<Arguments::Values>();
  const auto kept = std::make_shared<const Options>(rows);
  const auto add_flags = [command, kept, purpose, given] {
    if (!given->empty()) return;
    for (const bench::Option& row : *kept) {
      if ((row.uses & purpose) == 0) continue;
      CLI::Option* const added = add_flag_for(row, *command, (*given)[row.name]);
      added->description(row.description());
      if (row.help.empty()) added->group("");
    }
  };
  parse_->add_flags.emplace_back(add_flags);
  command->preparse_callback([add_flags](std::size_t /*arguments*/) { add_flags(); });
  command->callback([parse = parse_, action = std::move(action), kept, purpose, given] {
    Arguments::Values values = *given;
    std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
    parse->chosen = [=] { return action({*kept, purpose, values}); };
  });
}

Outline Command::outline() const {
  for (const auto& add_flags : parse_->add_flags) add_flags();
  return outline_of(*app_);
}

}  // namespace puzzlebench::cli
