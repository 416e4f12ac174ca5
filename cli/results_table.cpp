#include "cli/results_table.hpp"

#include <algorithm>
#include <initializer_list>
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
  const bool is_threaded = variant.backend == Backend::cpu || variant.backend == Backend::thrust;
  return backend_names[variant.backend] + (is_threaded ? fmt::format(" {}t", variant.threads) : "");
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

/// A search spends the time that it is given, so what tells is its answer.
std::string format_scores(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row& row : run.rows) {
    if (row.status != bench::Status::ok || !row.outcome.digest.empty()) continue;
    rows.push_back({row.case_name, format_backend(row.variant), row.algorithm(),
                    format_seconds(bench::summarise(row.rounds).median_s), row.outcome.answer});
  }
  return table_of_figures({"search", "back end", "algorithm"}, {"time", "answer"}, rows);
}

std::string format_gpu_times(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row& row : run.rows) {
    if (row.status != bench::Status::ok || !row.gpu) continue;
    const bench::Summary summary = bench::summarise(row.rounds);
    rows.push_back({row.case_name, format_seconds(summary.median_s)});
    for (const auto& part : {summary.kernel_s, summary.transfer_s, summary.context_s})
      rows.back().push_back(part ? format_seconds(*part) : "-");
  }
  return table_of_figures({"on the GPU"}, {"end to end", "kernels", "transfers", "context"}, rows);
}

/// Each back end's fastest row, for each problem that several cases solve.
std::string format_best(const bench::Run& run) {
  std::vector<std::vector<std::string>> rows;
  for (const bench::Row* row : best_rows(run)) {
    rows.push_back({row->problem, format_backend(row->variant), row->algorithm(),
                    format_seconds(bench::summarise(row->rounds).median_s)});
  }
  return table_of_figures({"best for", "back end", "algorithm"}, {"median"}, rows);
}

/// Why rows have no timing or no verification. A back end that never ran says why once.
std::string format_reasons(const bench::Run& run) {
  std::string reasons;
  std::set<Backend> explained;
  for (const bench::Row& row : run.rows) {
    const auto fares_alike = [&](const bench::Row& other) {
      return other.variant.backend != row.variant.backend ||
             (other.status == bench::Status::skipped && other.reason == row.reason);
    };
    const bool never_ran = std::ranges::all_of(run.rows, fares_alike);
    if (never_ran && !explained.insert(row.variant.backend).second) continue;
    const std::string name =
        never_ran ? backend_names[row.variant.backend] : describe(row.case_name, row.variant);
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
  std::set<std::string> sources;
  std::set<std::string> remarks;
  for (const bench::Row& row : run.rows) {
    if (!row.target_source.empty()) sources.insert(row.target_source);
    if (!row.note.empty()) remarks.insert(row.note);
    if (row.dataset == bench::Dataset::stand_in) {
      remarks.insert(
          "Some cases ran on generated stand-ins, since their published files are not in "
          "PUZZLEBENCH_DATA.");
    }
    if (row.variant.backend == Backend::thrust)
      remarks.insert("The thrust rows ran on the CPU. They time the GPU's code, and no GPU.");
    if (row.gpu) {
      remarks.insert(fmt::format("The cuda rows ran on {} with {}, driver {}.", row.gpu->model,
                                 format_bytes(static_cast<double>(row.gpu->memory_bytes)),
                                 row.gpu->driver));
    }
  }
  std::string text;
  for (const std::string& remark : remarks) text += format_paragraph(remark);
  return sources.empty() ? text : text + credit_for_targets(sources);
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
  rows.reserve(run.rows.size());
  for (const bench::Row& row : run.rows) rows.push_back(cells_of(row, run));
  return table_of_figures({"case", "back end"}, {"median", "speed-up", "target", "under by"},
                          rows) +
         format_scores(run) + format_gpu_times(run) + format_best(run) + format_reasons(run) +
         format_remarks(run);
}

}  // namespace puzzlebench::cli
