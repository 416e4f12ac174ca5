// Counts the positions in runs of the bitmap, by their number of pegs.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cpu/brainvita/core/peg_counts.hpp"
#include "cpu/brainvita/dense/count_kernel.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Sums `count` over the runs that `runs_with` gives for each number of outer pegs from `least` to
/// `most`.
[[nodiscard]] PegCounts count_runs(const OuterTables& outer, int least, int most,
                                   const std::function<std::vector<Run>(int)>& runs_with,
                                   const std::function<count::Census(std::span<const Run>)>& count,
                                   const Control& control);

}  // namespace puzzlebench::brainvita::detail
