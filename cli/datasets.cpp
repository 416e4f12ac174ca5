#include <algorithm>

#include <fmt/format.h>

#include "bench/process/child_process.hpp"
#include "bench/suite/download.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace puzzlebench::cli {
namespace {

using bench::PublicSet;

/// A name is a set's, a game's for all its sets, or a file's for the set that has it.
std::vector<PublicSet> chosen_sets(const std::vector<std::string>& names) {
  const auto is_named = [](const PublicSet& set, const std::string& name) {
    return set.name == name || set.name.starts_with(name + '/') || set.name.ends_with('/' + name) ||
           std::ranges::count(set.files, name, &bench::PublicFile::name) > 0;
  };
  std::vector<PublicSet> sets = bench::public_sets();
  for (const std::string& name : names) {
    if (std::ranges::none_of(sets, [&](const PublicSet& set) { return is_named(set, name); }))
      throw InputError(
          fmt::format("unknown data set {}; `puzzlebench datasets list` shows them", quote(name)));
  }
  std::erase_if(sets, [&](const PublicSet& set) {
    return !names.empty() && std::ranges::none_of(names, [&](const std::string& name) {
      return is_named(set, name);
    });
  });
  return sets;
}

std::string state_of(const PublicSet& set) {
  const auto present = std::ranges::count_if(set.files, &bench::PublicFile::is_present);
  if (present == 0) return "absent";
  if (present < std::ssize(set.files)) return "partial";
  return std::ranges::all_of(set.files, bench::is_intact) ? "present" : "altered";
}

ExitCode list_datasets(const Arguments& flags) {
  const Format format = format_in(flags);
  bench::DataTable table{{"name", "source", "licence", "present", "state", "files", "about"}, {}};
  bench::DataTable brief{{"set", "source on GitHub", "licence", "here"}, {}};
  for (const PublicSet& set : chosen_sets(flags.list("SET"))) {
    const std::string state = state_of(set);
    table.rows.push_back({set.name, "https://github.com/" + set.repository, set.licence,
                          state == "present", state, std::uint64_t{set.files.size()}, set.about});
    brief.rows.push_back({set.name, set.repository, set.licence, state});
  }
  if (format == Format::text) {
    print(format_table(brief) +
          fmt::format("\nThe folder is {}\n", printable(bench::data_folder().string())));
  } else {
    print(table, format);
  }
  return ExitCode::answered;
}

/// Stops at the first file that fails, since the rest would likely fail in the same way.
bool fetch_set(const PublicSet& set, const std::optional<std::string>& mirror) {
  ProgressBar bar;
  std::size_t seen = 0;
  std::size_t fetched = 0;
  try {
    for (const bench::PublicFile& file : set.files) {
      bar.show(static_cast<double>(seen++) / static_cast<double>(set.files.size()), file.name);
      if (is_intact(file)) continue;
      download(set, file, mirror);
      ++fetched;
    }
  } catch (const bench::StartError& error) {
    throw UnavailableError(fmt::format("fetching needs curl and sha256sum: {}", error.what()));
  } catch (const std::runtime_error& error) {
    bar.erase();
    print_message(fmt::format("{}: {}", set.name, error.what()));
    return false;
  }
  bar.erase();
  print(fmt::format("{}: {} fetched, {} already here (licence: {})\n", set.name, fetched,
                    seen - fetched, set.licence));
  return true;
}

ExitCode fetch_datasets(const Arguments& flags) {
  const auto mirror = flags.text("mirror");
  if (mirror && !mirror->starts_with("http://") && !mirror->starts_with("https://") &&
      !mirror->starts_with("file:///"))
    throw InputError("--mirror must start with http://, https:// or file:///");
  bool has_all = true;
  for (const PublicSet& set : chosen_sets(flags.list("SET")))
    has_all = fetch_set(set, mirror) && has_all;
  return has_all ? ExitCode::answered : ExitCode::failed;
}

}  // namespace

void add_datasets(const Command& program) {
  const Command datasets = program.group("datasets", "List and download the public data sets");
  const bench::Option sets = option::list("SET", "", "Sets or games (default: all)");
  datasets.add("list", "Show each set's source and licence, and whether it is here",
               {sets, option::format()}, list_datasets);
  datasets.add(
      "fetch", "Download what is missing into PUZZLEBENCH_DATA",
      {sets, option::text("mirror", "URL", "A copy of the data folder, in place of GitHub")},
      fetch_datasets);
}

}  // namespace puzzlebench::cli
