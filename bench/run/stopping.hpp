// When a row has been measured for long enough. `spent_s` is what one row has had of `budget_s`.
#pragma once

#include "bench/analysis/compare.hpp"
#include "bench/results/run.hpp"

namespace puzzlebench::bench {

/// `is_paired` is for two builds under `--against`.
[[nodiscard]] std::size_t least_rounds_for_a_verdict(bool is_paired);

[[nodiscard]] bool has_enough_rounds(const Row& row, double spent_s, double budget_s);

/// How the pairs of a run will be judged.
struct VerdictRule {
  double threshold = usual_threshold;
  std::size_t comparisons = 1;
};

/// For one variant on two builds. It stops early only on a verdict that holds at a far stricter
/// level than `compare` asks for, so that all its looks together add no more error than the last
/// one has.
[[nodiscard]] bool has_enough_pairs(const Row& one, const Row& twin, double spent_s,
                                    double budget_s, const VerdictRule& rule = {});

}  // namespace puzzlebench::bench
