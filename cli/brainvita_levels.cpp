#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/brainvita.hpp"
#include "cli/brainvita_flags.hpp"
#include "cli/solver_flags.hpp"
#include "cpu/brainvita/store.hpp"

namespace puzzlebench::cli {
namespace {

using Json = nlohmann::ordered_json;

struct EnumerateFlags {
  BoardFlags board;
  Word max_blanks;
  Word store;
  SolverFlags solver;
};

Json to_json(const brainvita::Table& table) {
  Json levels = Json::array();
  for (const brainvita::Level& level : table) {
    levels.push_back({{"blanks", level.blanks},
                      {"total", level.total},
                      {"unique", level.unique},
                      {"similar", level.similar()},
                      {"winning", level.winning ? Json(*level.winning) : Json()}});
  }
  return levels;
}

ExitCode enumerate_levels(const EnumerateFlags& flags, const Enumerator& enumerator) {
  const SolverSettings settings(flags.solver);
  const brainvita::EnumerateOptions options{
      settings.backend, brainvita::algorithm_names.parse(flags.solver.algorithm.value_or("auto")),
      parse_cell_count(flags.max_blanks, "--max-blanks", 0), flags.store};
  const brainvita::Puzzle puzzle = flags.board.puzzle(/*may_be_piped=*/true);
  if (options.max_blanks && *options.max_blanks < puzzle.blanks_at_start()) {
    tell(fmt::format("no level has so few blanks; the start has {}", puzzle.blanks_at_start()));
  }

  brainvita::Enumeration found;
  const auto [seconds, setup_seconds] = settings.run("enumerating", [&](const Control& control) {
    found = enumerator(puzzle, options, flags.solver, control);
  });
  if (settings.format == Format::json) {
    const Json answer{{"unique", unique_positions(found.table)},
                      {"levels", to_json(found.table)},
                      {"algorithm", brainvita::algorithm_names[found.algorithm]},
                      {"seconds", seconds},
                      {"setup_seconds", setup_seconds}};
    print(answer.dump() + '\n');
  } else {
    print(to_csv(found.table));
  }
  return ExitCode::answered;
}

struct StatusFlags {
  Word store;
  Word format;
};

ExitCode show_status(const StatusFlags& flags) {
  const Format format = parse_format(flags.format);
  if (!flags.store) throw InputError("give the store's folder");
  const brainvita::StoreStatus status = brainvita::store_status(*flags.store);
  std::string csv = "blanks,status,total,unique,similar,doing,pending\n";
  Json levels = Json::array();
  for (const auto& [level, stage, doing, pending] : status.levels) {
    csv += fmt::format("{},{},{},{},{},{},{}\n", level.blanks, brainvita::stage_names[stage],
                       level.total, level.unique, level.similar(), doing, pending);
    levels.push_back(to_json({level})[0]);
    levels.back().update(
        Json{{"status", brainvita::stage_names[stage]}, {"doing", doing}, {"pending", pending}});
  }
  const Json whole{{"running", status.is_running},
                   {"finished", status.is_finished},
                   {"shard_bytes", status.shard_bytes},
                   {"levels", levels}};
  print(format == Format::json ? whole.dump() + '\n' : csv);
  if (format != Format::json && !status.is_finished && !status.levels.empty() &&
      status.levels.back().stage == brainvita::Stage::done)
    tell("every level is there, but not yet all the winning positions");
  return ExitCode::answered;
}

}  // namespace

void add_brainvita_levels(const Command& game, const Enumerator& enumerator) {
  const Command command =
      game.subcommand("enumerate", "Count the reachable positions, level by level");
  const auto flags = std::make_shared<EnumerateFlags>();
  flags->board.add_to(command);
  flags->board.add_holes_to(command);
  command.option("--max-blanks", "N", flags->max_blanks, "Stop at the level with N blanks");
  command.option("--store", "DIR", flags->store, "Keep the levels here; the same command resumes");
  flags->solver.has_devices = true;
  flags->solver.add_to(command, "auto (default), frontier or dense");
  command.on_run([flags, enumerator] { return enumerate_levels(*flags, enumerator); });

  const Command status = game.subcommand("status", "Show how far a stored run has come");
  const auto asked = std::make_shared<StatusFlags>();
  status.option("DIR", "", asked->store, "The store");
  add_format_option(status, asked->format);
  status.on_run([asked] { return show_status(*asked); });
}

}  // namespace puzzlebench::cli
