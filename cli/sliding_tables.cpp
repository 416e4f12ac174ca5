#include "cli/sliding_tables.hpp"

#include <memory>

#include <fmt/format.h>

#include "cli/solver_flags.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

ExitCode list_tables(Format format) {
  const sliding::TableCache cache = sliding::TableCache::usual();
  bench::Records records{{"file", "bytes", "status"}, {}};
  std::vector<std::vector<std::string>> rows;
  for (const auto& [file, bytes, status] : cache.list()) {
    records.rows.push_back({file, bytes, status});
    rows.push_back({file, format_bytes(static_cast<double>(bytes)), status});
  }
  const std::string folder = printable(cache.folder().string());
  if (format != Format::text) {
    print(records, format);
  } else if (rows.empty()) {
    print(fmt::format("There are no tables in {}\n", folder));
  } else {
    print(format_table({{"file"}, {.title = "size", .right_aligned = true}, {"status"}}, rows) +
          fmt::format("\nIn {}\n", folder));
  }
  return ExitCode::answered;
}

struct BuildFlags {
  Word size;
  SolverFlags solver;
};

ExitCode build_tables(const BuildFlags& flags) {
  const SolverSettings settings(flags.solver);
  const sliding::Shape shape = sliding::parse_shape(flags.size.value_or("4x4"));
  ProgressBar bar;
  sliding::Tables tables = cached_tables(bar);
  const Timing timing =
      settings.run("", [&](const Control& control) { tables.prepare(shape, control); });
  bar.erase();
  if (!tables.all_are_stored()) return ExitCode::failed;
  print(fmt::format("The {} tables are ready, after {}\n", shape.name(),
                    format_seconds(timing.seconds)));
  return ExitCode::answered;
}

}  // namespace

sliding::Tables cached_tables(ProgressBar& bar) {
  sliding::Tables tables(sliding::TableCache::usual());
  tables.on_building = [&bar](std::string_view name, double fraction) {
    bar.show(fraction, fmt::format("building the {} tables", name));
  };
  tables.on_warning = [&bar](std::string_view warning) {
    bar.erase();
    tell(warning);
  };
  return tables;
}

void add_sliding_tables(const Command& game) {
  const Command tables = game.subcommand("tables", "Manage the cached pattern databases");

  const Command build = tables.subcommand("build", "Build all of a size's tables now");
  const auto flags = std::make_shared<BuildFlags>();
  build.option("--size", "RxC", flags->size, "Rows and columns (default: 4x4)");
  flags->solver.add_limits_to(build);
  build.on_run([flags] { return build_tables(*flags); });

  const Command list = tables.subcommand("list", "Show and check the cached tables");
  const auto format = std::make_shared<Word>();
  add_format_option(list, *format);
  list.on_run([format] { return list_tables(parse_format(*format)); });

  tables.subcommand("clear", "Remove the cached tables").on_run([] {
    print(fmt::format("Removed {} files\n", sliding::TableCache::usual().clear()));
    return ExitCode::answered;
  });
}

}  // namespace puzzlebench::cli
