#include "bench/run/stopping.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/results/summary.hpp"
#include "bench/statistics/estimate.hpp"

namespace puzzlebench::bench {
namespace {

/// Two rounds give an interval too wide to use. Any run may be compared later, so a row gets three
/// whatever its budget, unless it is very slow.
constexpr std::size_t rounds_for_an_interval = 3;
constexpr double quick_row_s = 30;
/// Fewer rounds can agree by chance.
constexpr std::size_t least_rounds = 5;
constexpr std::size_t most_rounds = 100;
constexpr std::size_t most_gpu_rounds = 10;
constexpr double tight_spread = 0.02;
constexpr std::size_t least_pairs = 6;
/// The numbers of pairs at which a verdict is looked for. Each look spends an equal share of its
/// error.
constexpr std::array looks{6U, 12U, 24U, 48U, 80U, 130U, 200U, 300U, 450U, 700U};
constexpr std::size_t most_pairs = 2000;
/// Most verdicts come well within their budget, so one that is still open may take this many.
constexpr double budgets_for_an_open_verdict = 5;

}  // namespace

std::size_t least_rounds_for_a_verdict(bool is_paired) {
  return is_paired ? least_pairs : rounds_for_an_interval;
}

bool has_enough_rounds(const Row& row, double spent_s, double budget_s) {
  const std::vector<Round>& rounds = row.rounds;
  const double allowed_s =
      rounds.size() < rounds_for_an_interval ? std::max(budget_s, quick_row_s) : budget_s;
  if (row.status != Status::ok || spent_s >= allowed_s ||
      rounds.size() >= (row.gpu ? most_gpu_rounds : most_rounds))
    return true;
  return rounds.size() >= least_rounds && summarise(rounds).spread().value_or(1) <= tight_spread;
}

bool has_enough_pairs(const Row& one, const Row& twin, double spent_s, double budget_s,
                      const VerdictRule& rule) {
  const std::size_t pairs = one.rounds.size();
  if (pairs < least_pairs) return false;
  if (one.outcome.uses_its_time) return pairs >= most_pairs || spent_s >= budget_s;
  if (pairs >= most_pairs || spent_s >= budgets_for_an_open_verdict * budget_s) return true;
  if (std::ranges::count(looks, pairs) == 0) return false;
  const bool is_first = one.variant.is_other_build;  // So that both get the same answer.
  const Estimate estimate = paired_difference(log_medians((is_first ? one : twin).rounds),
                                              log_medians((is_first ? twin : one).rounds));
  const double half_width = estimate.half_width(
      1 - ((1 - usual_confidence) / static_cast<double>(looks.size() * rule.comparisons)));
  return verdict_of({std::exp(estimate.value - half_width), std::exp(estimate.value + half_width)},
                    rule.threshold) != Verdict::inconclusive;
}

}  // namespace puzzlebench::bench
