// When a row has been measured for long enough. `spent_s` is what one row has had of `budget_s`.
#pragma once

#include "bench/run/run.hpp"

namespace puzzlebench::bench {

[[nodiscard]] bool has_enough_rounds(const Row& row, double spent_s, double budget_s);

/// For one variant on two builds. It looks at the interval's width and never at its place, which
/// would bias the verdict.
[[nodiscard]] bool has_enough_pairs(const Row& one, const Row& twin, double spent_s,
                                    double budget_s);

}  // namespace puzzlebench::bench
