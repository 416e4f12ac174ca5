// The commands that manage the sliding puzzle's tables.
#include "bench/games/sliding.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/solver_host.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

ExitCode list_tables(const Arguments& flags) {
  const Format format = format_in(flags);
  const sliding::TableCache cache = sliding::TableCache::usual();
  bench::DataTable table{{"file", "bytes", "status"}, {}};
  bench::DataTable brief{{"file", "size", "status"}, {}};
  for (const auto& [file, bytes, status] : cache.list()) {
    table.rows.push_back({file, bytes, status});
    brief.rows.push_back({file, bench::Quantity{format_bytes(static_cast<double>(bytes))}, status});
  }
  const std::string folder = printable(cache.folder().string());
  if (format != Format::text) {
    print(table, format);
  } else if (brief.rows.empty()) {
    print(fmt::format("There are no tables in {}\n", folder));
  } else {
    print(format_table(brief) + fmt::format("\nIn {}\n", folder));
  }
  return ExitCode::answered;
}

ExitCode build_tables(const Arguments& flags) {
  SolverHost host(flags);
  const bench::SlidingGoal goal(flags);
  const sliding::Shape shape = goal.shape.value_or(sliding::Shape{});
  sliding::Tables tables = cached_tables(host.console);
  bench::Timing timing;
  host.run(timing,
           [&](const Control& control) { tables.prepare(goal.settings.goal_for(shape), control); });
  if (!tables.all_are_stored()) return ExitCode::failed;
  print(fmt::format("The {} tables are ready, after {}\n", shape.name(),
                    format_seconds(timing.seconds)));
  return ExitCode::answered;
}

}  // namespace

void add_sliding_tables(const Command& game) {
  const Command tables = game.group("tables", "Manage the cached pattern databases");
  // It takes the limits that `verify` does, and has no input, answer or format.
  Options rows = bench::Synopsis{.options = {option::text("size", "RxC", "Rows and columns",
                                                          use::verify, "4x4"),
                                             bench::SlidingGoal::option(use::verify)}}
                     .all_options();
  std::erase_if(rows, [](const bench::Option& row) {
    return row.name == "FILE" || row.name == "ANSWER" || row.name == "format";
  });
  tables.add("build", "Build all of a size's tables now", rows, build_tables, use::verify);
  tables.add("list", "Show and check the cached tables", {option::format()}, list_tables);
  tables.add("clear", "Remove the cached tables", {}, [](const Arguments& /*flags*/) {
    print(fmt::format("Removed {} files\n", sliding::TableCache::usual().clear()));
    return ExitCode::answered;
  });
}

}  // namespace puzzlebench::cli
