#include <memory>
#include <set>

#include "bench/report/wording.hpp"
#include "bench/suite/library.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

struct ListFlags {
  Word suite;
  Word format;
};

ExitCode list_cases(const ListFlags& flags) {
  const Format format = parse_format(flags.format);
  std::vector<std::string> names =
      flags.suite ? std::vector{*flags.suite} : bench::built_in_suite_names();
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
  const Command command = program.subcommand("list", "Show the suites and their cases");
  const auto flags = std::make_shared<ListFlags>();
  command.option("SUITE", "", flags->suite, "A suite's name or file (default: every built-in one)");
  add_format_option(command, flags->format);
  command.on_run([flags] { return list_cases(*flags); });
}

}  // namespace puzzlebench::cli
