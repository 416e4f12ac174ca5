#include "bench/run/stopping.hpp"

#include <algorithm>

#include "bench/compare/estimate.hpp"
#include "bench/statistics.hpp"

namespace puzzlebench::bench {
namespace {

/// Two rounds give an interval too wide to use, so a quick row gets three whatever its budget.
constexpr std::size_t rounds_for_an_interval = 3;
constexpr double quick_row_s = 2;
/// Fewer rounds can agree by chance.
constexpr std::size_t least_rounds = 5;
constexpr std::size_t most_rounds = 100;
constexpr std::size_t most_gpu_rounds = 10;
constexpr double tight_spread = 0.02;
constexpr std::size_t least_pairs = 6;
constexpr std::size_t pairs_to_trust_a_spread = 15;
constexpr std::size_t most_pairs = 300;
constexpr double tight_paired_spread = 0.01;

}  // namespace

bool has_enough_rounds(const Row& row, double spent_s, double budget_s) {
  const std::vector<Round>& rounds = row.rounds;
  const double allowed_s =
      rounds.size() < rounds_for_an_interval ? std::max(budget_s, quick_row_s) : budget_s;
  if (row.status != Status::ok || spent_s >= allowed_s ||
      rounds.size() >= (row.gpu ? most_gpu_rounds : most_rounds))
    return true;
  return rounds.size() >= least_rounds && summarise(rounds).spread().value_or(1) <= tight_spread;
}

bool has_enough_pairs(const Row& one, const Row& twin, double spent_s, double budget_s) {
  const std::size_t pairs = one.rounds.size();
  if (pairs < least_pairs) return false;
  if (pairs >= most_pairs || spent_s >= budget_s) return true;
  if (pairs < pairs_to_trust_a_spread || one.outcome.uses_its_time) return false;
  const bool is_first = one.variant.is_other_build;  // So that both get the same answer.
  return paired_difference(log_medians((is_first ? one : twin).rounds),
                           log_medians((is_first ? twin : one).rounds))
             .reach(usual_confidence) <= tight_paired_spread;
}

}  // namespace puzzlebench::bench
