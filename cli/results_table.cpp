#include "cli/results_table.hpp"

#include <vector>

#include <fmt/core.h>

#include "bench/report/figures.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

std::string format_times(std::optional<double> ratio) {
  if (!ratio) return "-";
  return *ratio >= 1e9 ? fmt::format("{:.2e}x", *ratio) : format_number(*ratio) + "x";
}

/// `cpu 2t` is the cpu back end on two threads.
std::string format_backend(const bench::Variant& variant) {
  const std::string threads =
      variant.backend == Backend::reference ? "" : fmt::format(" {}t", variant.threads);
  return backend_names[variant.backend] + threads;
}

std::string format_median(const bench::Summary& summary) {
  const auto spread = summary.spread();
  const std::string percent =
      spread ? fmt::format("±{:.{}f}%", 100 * *spread, *spread < 0.0995 ? 1 : 0) : "";
  return fmt::format("{} {:>5}", format_seconds(summary.median_s), percent);
}

std::vector<std::string> cells_of(const bench::Row& row, const bench::Run& run) {
  const auto figures = figures_of(row, run);
  std::string under = format_times(figures ? figures->target_speedup : std::nullopt);
  if (!meets_target(row).value_or(true)) under = "missed";
  return {row.case_name,
          format_backend(row.variant),
          figures ? format_median(figures->summary) : bench::status_names[row.status],
          format_times(figures ? figures->baseline_speedup : std::nullopt),
          row.target_s ? format_seconds(*row.target_s) : "-",
          under};
}

/// A search spends the time that it is given, so what tells is its answer.
std::string format_scores(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row& row : run.rows) {
    if (row.status != bench::Status::ok || !row.outcome.digest.empty()) continue;
    rows.push_back({row.case_name, format_backend(row.variant), row.algorithm(),
                    format_seconds(bench::summarise(row.rounds).median_s), row.outcome.answer});
  }
  if (rows.empty()) return "";
  return format_table({{.title = "search", .may_shrink = true},
                       {"back end"},
                       {"algorithm"},
                       {.title = "time", .right_aligned = true},
                       {.title = "answer", .right_aligned = true}},
                      rows) +
         '\n';
}

}  // namespace

std::string describe(const std::string& case_name, const bench::Variant& variant) {
  return fmt::format("{} on {}", case_name, format_backend(variant));
}

std::string credit_for_targets(const std::set<std::string>& sources) {
  return format_paragraph("Targets are their authors' figures on their own hardware: " +
                          join({sources.begin(), sources.end()}, "; "));
}

std::string format_results(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  std::set<std::string> sources;
  std::set<std::string> remarks;
  std::string notes;
  for (const bench::Row& row : run.rows) {
    rows.push_back(cells_of(row, run));
    if (!row.target_source.empty()) sources.insert(row.target_source);
    if (!row.note.empty()) remarks.insert(row.note);
    if (row.dataset == bench::Dataset::stand_in)
      remarks.insert(
          "Some cases ran on generated stand-ins, since their published files are not in "
          "PUZZLEBENCH_DATA.");
    const std::string name = describe(row.case_name, row.variant);
    if (row.status != bench::Status::ok) {
      notes += format_paragraph(
          fmt::format("{}: {}: {}", name, bench::status_names[row.status], row.reason));
    } else if (row.outcome.verified_by == bench::VerifiedBy::none) {
      notes += format_paragraph(
          name +
          ": not verified: there is no expected answer, and no other back end confirmed this one");
    }
  }
  for (const std::string& remark : remarks) notes += format_paragraph(remark);
  if (!sources.empty()) notes += credit_for_targets(sources);
  const auto figure = [](const char* title) {
    return Column{.title = title, .right_aligned = true};
  };
  const std::vector<Column> columns{{.title = "case", .may_shrink = true},
                                    {"back end"},
                                    figure("median"),
                                    figure("speed-up"),
                                    figure("target"),
                                    figure("under by")};
  return format_table(columns, rows) + '\n' + format_scores(run) + notes;
}

}  // namespace puzzlebench::cli
