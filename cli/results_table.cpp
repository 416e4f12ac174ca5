#include "cli/results_table.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "bench/report/verdicts.hpp"
#include "bench/report/wording.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

using bench::format_times;

std::string format_median(const bench::Summary& summary) {
  return fmt::format("{} {:>5}", format_seconds(summary.median_s), format_spread(summary));
}

std::vector<std::string> cells_of(const bench::Row& row, const bench::Run& run) {
  const auto figures = figures_of(row, run);
  std::string under = format_times(figures ? figures->target_speedup : std::nullopt);
  if (!meets_target(row).value_or(true)) under = "missed";
  return {row.case_name,
          format_backend(row),
          figures ? format_median(figures->summary) : bench::status_names[row.status],
          format_times(figures ? figures->baseline_speedup : std::nullopt),
          row.target_s ? format_seconds(*row.target_s) : "-",
          under};
}

/// A table whose columns are names and then figures, and a blank line. No rows make no table.
std::string table_of_figures(std::initializer_list<const char*> names,
                             std::initializer_list<const char*> figures,
                             const std::vector<std::vector<std::string>>& rows) {
  std::vector<Column> columns;
  for (const char* title : names)
    columns.push_back({.title = title, .may_shrink = columns.empty()});
  for (const char* title : figures) columns.push_back({.title = title, .right_aligned = true});
  return rows.empty() ? "" : format_table(columns, rows) + '\n';
}

/// A search spends the time that it is given, so what tells is its score.
std::string format_searches(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row& row : run.rows) {
    const auto may_vary = [&](const bench::Row& other) {
      return other.case_name == row.case_name && other.status == bench::Status::ok &&
             other.outcome.digest.empty();
    };
    if (row.status != bench::Status::ok || std::ranges::none_of(run.rows, may_vary)) continue;
    rows.push_back({row.case_name, format_backend(row), row.algorithm(),
                    format_seconds(bench::summarise(row.rounds).median_s), format_scores(row)});
  }
  return table_of_figures({"search", "back end", "algorithm"}, {"time", "score"}, rows);
}

std::string format_gpu_times(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row& row : run.rows) {
    if (row.status != bench::Status::ok || !row.gpu || row.is_simulated()) continue;
    const bench::Summary summary = bench::summarise(row.rounds);
    rows.push_back({with_setting(row.case_name, row.variant), format_seconds(summary.median_s)});
    for (const auto& part :
         {summary.kernel_s, summary.transfer_s, summary.allocation_s, summary.context_s})
      rows.back().push_back(part ? format_seconds(*part) : "-");
    for (const auto& count : {row.profile.launches, row.profile.host_waits})
      rows.back().push_back(count ? fmt::format("{:.0f}", *count) : "-");
  }
  return table_of_figures({"on the GPU"},
                          {"call", "kernels", "transfers", "pool", "context", "launches", "waits"},
                          rows);
}

/// Each back end's fastest row, for each problem that several cases solve.
std::string format_best(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row* row : best_rows(run)) {
    rows.push_back({row->problem, format_backend(*row), row->algorithm(),
                    format_seconds(bench::summarise(row->rounds).median_s)});
  }
  return table_of_figures({"best for", "back end", "algorithm"}, {"median"}, rows);
}

/// Why rows have no timing or no verification. A back end that never ran says why once, and
/// `run` itself counts the rows that were postponed.
std::string format_reasons(const bench::Run& run) {
  std::string reasons;
  std::set<std::string> explained;
  for (const bench::Row& row : run.rows) {
    const auto fares_alike = [&](const bench::Row& other) {
      return other.variant.label() != row.variant.label() ||
             (other.status == bench::Status::skipped && other.reason == row.reason);
    };
    const bool never_ran = std::ranges::all_of(run.rows, fares_alike);
    if (row.is_postponed || (never_ran && !explained.insert(row.variant.label()).second)) continue;
    const std::string name = never_ran ? row.variant.label() : describe(row);
    if (row.status != bench::Status::ok) {
      reasons += format_paragraph(
          fmt::format("{}: {}: {}", name, bench::status_names[row.status], row.reason));
    } else if (row.outcome.verified_by == bench::VerifiedBy::none) {
      reasons += format_paragraph(
          name +
          ": not verified: there is no expected answer, and no other back end confirmed this one");
    }
  }
  return reasons;
}

std::string format_remarks(const bench::Run& run) {
  std::string text;
  for (const std::string& remark : remarks_on(run)) text += format_paragraph(remark);
  return text;
}

}  // namespace

std::string format_results(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(run.rows.size());
  for (const bench::Row& row : run.rows) rows.push_back(cells_of(row, run));
  std::string findings;
  for (const std::string& finding : bench::findings_of({{run.suite_name, run}}))
    findings += format_paragraph(finding);
  if (!findings.empty()) findings += '\n';
  return findings +
         table_of_figures({"case", "back end"}, {"median", "speed-up", "target", "under by"},
                          rows) +
         format_searches(run) + format_gpu_times(run) + format_best(run) + format_reasons(run) +
         format_remarks(run);
}

std::string format_comparison(const bench::Comparison& comparison) {
  std::vector<std::vector<std::string>> rows;
  std::string notes;
  for (const bench::ComparedPair& pair : comparison.pairs) {
    const bench::Row& row = pair.row();
    rows.push_back({row.case_name, format_backend(row),
                    format_times(pair.ratio ? std::optional(pair.ratio->value) : std::nullopt),
                    format_interval(pair.ratio), format_verdict(pair)});
    if (!pair.notes.empty())
      notes += format_paragraph(fmt::format("{}: {}", describe(row), join(pair.notes, "; ")));
  }
  for (const std::string& note : notes_on(comparison)) notes += format_paragraph(note);
  return table_of_figures({"case", "B"}, {"speed-up", "interval", "verdict"}, rows) + notes;
}

std::vector<std::string> notes_on(const bench::Comparison& comparison) {
  std::vector<std::string> notes = comparison.notes;
  if (comparison.geometric_mean) notes.push_back(format_geometric_mean(*comparison.geometric_mean));
  return notes;
}

}  // namespace puzzlebench::cli
