#include "bench/report/verdicts.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "bench/analysis/wording.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::array verdicts_by_concern{"broken", "slower", "faster", "inconclusive", "same"};

std::string plain_verdict(const ComparedPair& pair) {
  return pair.is_broken ? "broken" : verdict_names[pair.verdict()];
}

Quantity figure_cell(const Row* row, Measure measure) {
  if (row == nullptr) return {"-"};
  if (row->status != Status::ok) return {status_names[row->status]};
  if (measure == Measure::score) return {format_scores(*row), mean_score_of(*row)};
  return seconds_cell(summarise(row->rounds).median_s);
}

/// The back ends and commits of one side.
std::string side_of(const Comparison& comparison, const Row* RowPair::* side) {
  std::set<std::string> names;
  for (const ComparedPair& pair : comparison.pairs) {
    const Row* const row = pair.rows.*side;
    if (row == nullptr || row->status == Status::skipped) continue;
    const std::string& commit = row->machine.commit;
    names.insert(with_setting(row->variant.label(), row->variant) +
                 (commit.empty() ? "" : " at " + commit));
  }
  return names.empty() ? "absent" : join({names.begin(), names.end()});
}

}  // namespace

std::string format_geometric_mean(const Ratio& mean) {
  return fmt::format("geometric mean of the speed-ups: {} ({}), {}", format_times(mean.value),
                     format_interval(mean), verdict_names[mean.verdict]);
}

DataTable verdict_table(const std::vector<ComparedPair>& pairs, const std::string& prefix) {
  DataTable table{{"case", "back end", "over", "A", "B", "speed-up", "interval", "verdict", "note"},
                  {}};
  for (const ComparedPair& pair : pairs) {
    const auto& [a, b] = pair.rows;
    const auto speedup = pair.ratio ? std::optional(pair.ratio->value) : std::nullopt;
    table.rows.push_back({pair.row().case_name, prefix + format_backend(pair.row()),
                          a != nullptr ? prefix + format_backend(*a) : "",
                          figure_cell(a, pair.measure), figure_cell(b, pair.measure),
                          times_cell(speedup), Quantity{format_interval(pair.ratio), speedup},
                          pair.is_broken ? "broken" : format_verdict(pair),
                          join(pair.notes, "; ")});
  }
  return table;
}

DataTable comparison_table(const Comparison& comparison) {
  DataTable table{{"case",
                   "backend",
                   "algorithm",
                   "threads",
                   "speedup",
                   "ci_low",
                   "ci_high",
                   "verdict",
                   "measure",
                   "baseline",
                   "a",
                   "b",
                   "interleaved",
                   "note",
                   "geometric_mean",
                   "a_s",
                   "b_s",
                   "a_score",
                   "b_score",
                   "calibrated",
                   "setting",
                   "baseline_setting"},
                  {}};
  const auto& mean = comparison.geometric_mean;
  for (const ComparedPair& pair : comparison.pairs) {
    const Row& row = pair.row();
    const Ratio ratio = pair.ratio.value_or(Ratio{});
    const Interval interval = ratio.interval.value_or(Interval{});
    table.rows.push_back(
        {row.case_name,
         row.variant.label(),
         row.algorithm(),
         std::int64_t{row.variant.threads},
         pair.ratio ? TableCell(ratio.value) : TableCell(),
         ratio.interval ? TableCell(interval.low) : TableCell(),
         ratio.interval ? TableCell(interval.high) : TableCell(),
         verdict_names[pair.verdict()],
         measure_names[pair.measure],
         pair.rows.a != nullptr ? TableCell(pair.rows.a->variant.label()) : TableCell(),
         figure_cell(pair.rows.a, pair.measure),
         figure_cell(pair.rows.b, pair.measure),
         pair.is_interleaved,
         join(pair.notes, "; "),
         mean ? TableCell(mean->value) : TableCell(),
         figure_cell(pair.rows.a, Measure::time),
         figure_cell(pair.rows.b, Measure::time),
         figure_cell(pair.rows.a, Measure::score),
         figure_cell(pair.rows.b, Measure::score),
         pair.ratio ? TableCell(pair.is_interleaved) : TableCell(),
         row.variant.setting,
         pair.rows.a != nullptr ? TableCell(pair.rows.a->variant.setting) : TableCell()});
  }
  return table;
}

Report report_of(const Comparison& comparison, double threshold) {
  std::vector<ComparedPair> by_concern;
  std::vector<std::string> counts;
  for (const std::string_view verdict : verdicts_by_concern) {
    const std::size_t before = by_concern.size();
    std::ranges::copy_if(comparison.pairs, std::back_inserter(by_concern),
                         [&](const ComparedPair& pair) { return plain_verdict(pair) == verdict; });
    if (by_concern.size() > before)
      counts.push_back(fmt::format("{} {}", by_concern.size() - before, verdict));
  }
  const DataTable table = verdict_table(by_concern)
                              .view({{"case"},
                                     {"back end"},
                                     {"A"},
                                     {"B"},
                                     {"speed-up"},
                                     {"interval"},
                                     {"verdict"},
                                     {"note"}});
  std::string finding = "B beside A: " + join(counts);
  if (comparison.geometric_mean)
    finding += "; " + format_geometric_mean(*comparison.geometric_mean);
  const std::string method = fmt::format(
      "A is {}. B is {}. The intervals hold together with 95% confidence. A difference under {:g}% "
      "does not count.",
      side_of(comparison, &RowPair::a), side_of(comparison, &RowPair::b), 100 * threshold);
  return {"puzzlebench: comparison",
          {},
          comparison.notes,
          {{"verdicts", "Verdicts", {method}, table.without_empty_columns()}},
          {finding + '.'}};
}

}  // namespace puzzlebench::bench
