#include <set>

#include "bench/report/wording.hpp"
#include "bench/suite/library.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

ExitCode list_cases(const Arguments& flags) {
  const Format format = format_in(flags);
  std::vector<std::string> names =
      flags.has("SUITE") ? flags.list("SUITE") : bench::built_in_suite_names();
  if (names.empty()) names = {bench::default_suite};  // Loading it says where they should be.

  bench::Records records{
      {"suite", "case", "game", "workload", "dataset", "target_s", "target_source"}, {}};
  std::vector<std::vector<std::string>> rows;
  std::set<std::string> sources;
  for (const std::string& name : names) {
    const bench::Suite suite = bench::load_suite(name);
    for (const auto& [spec, place] : suite.entries) {
      const std::string dataset = bench::dataset_names[spec.dataset];
      records.rows.push_back({suite.name, spec.name, spec.game, spec.workload, dataset,
                              bench::cell_of(spec.target_s), spec.target_source});
      rows.push_back({suite.name, spec.name, spec.workload, dataset,
                      spec.target_s ? format_seconds(*spec.target_s) : "-"});
      if (!spec.target_source.empty()) sources.insert(spec.target_source);
    }
  }
  if (format != Format::text) {
    print(records, format);
    return ExitCode::answered;
  }
  print(format_table(
      {{"suite"}, {"case"}, {"workload"}, {"dataset"}, {.title = "target", .right_aligned = true}},
      rows));
  if (!sources.empty()) print('\n' + format_paragraph(bench::credit_for_targets(sources)));
  return ExitCode::answered;
}

}  // namespace

void add_list(const Command& program) {
  program.add("list", "Show the suites and their cases",
              {option::text("SUITE", "", "A suite's name or file (default: every built-in one)"),
               option::format()},
              list_cases);
}

}  // namespace puzzlebench::cli
