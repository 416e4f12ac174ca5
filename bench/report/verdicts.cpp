#include "bench/report/verdicts.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "bench/report/wording.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::array verdicts_by_concern{"broken", "slower", "faster", "inconclusive", "same"};

std::string plain_verdict(const ComparedPair& pair) {
  return pair.is_broken ? "broken" : verdict_names[pair.verdict()];
}

Entry figure_entry(const Row* row, Measure measure) {
  if (row == nullptr) return {"-"};
  if (row->status != Status::ok) return {status_names[row->status]};
  if (measure == Measure::score) return {format_scores(*row), mean_score_of(*row)};
  return seconds_entry(summarise(row->rounds).median_s);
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

Report report_of(const Comparison& comparison, double threshold) {
  TextTable table{{"case", "back end", "A", "B", "speed-up", "interval", "verdict", "note"}, {}};
  std::vector<std::string> counts;
  for (const std::string_view verdict : verdicts_by_concern) {
    const std::size_t rows_before = table.rows.size();
    for (const ComparedPair& pair : comparison.pairs) {
      if (plain_verdict(pair) != verdict) continue;
      table.rows.push_back(
          {{pair.row().case_name},
           {format_backend(pair.row())},
           figure_entry(pair.rows.a, pair.measure),
           figure_entry(pair.rows.b, pair.measure),
           times_entry(pair.ratio ? std::optional(pair.ratio->value) : std::nullopt),
           {format_interval(pair.ratio)},
           {pair.is_broken ? "broken" : format_verdict(pair)},
           {join(pair.notes, "; ")}});
    }
    if (table.rows.size() > rows_before)
      counts.push_back(fmt::format("{} {}", table.rows.size() - rows_before, verdict));
  }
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
          {{"verdicts", "Verdicts", {method}, without_empty_columns(table)}},
          {finding + '.'}};
}

}  // namespace puzzlebench::bench
