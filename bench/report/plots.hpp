// The curves of a report.
#pragma once

#include <optional>
#include <vector>

#include "bench/report/shown_row.hpp"

namespace puzzlebench::bench::detail {

/// For each case that ran on several thread counts, the speed-up over the fewest.
[[nodiscard]] std::vector<Plot> plots_by_threads(const ShownRows& rows);

/// For each series, time against size, with the place where a GPU overtakes the CPU.
[[nodiscard]] std::vector<Plot> plots_by_size(const ShownRows& rows);

/// For each series of searches, and each search on its own, score against time.
[[nodiscard]] std::vector<Plot> plots_of_scores(const ShownRows& rows);

/// The x from which `challenger` stays below `holder`, interpolated on logarithmic axes. It is 0 if
/// it is below at every x that they share, and nothing if it is not below at the last.
[[nodiscard]] std::optional<double> crossover(const Curve& holder, const Curve& challenger);

}  // namespace puzzlebench::bench::detail
