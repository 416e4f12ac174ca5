// The curves of a report.
#pragma once

#include <optional>
#include <vector>

#include "bench/analysis/shown_row.hpp"
#include "bench/render/document.hpp"

namespace puzzlebench::bench::detail {

/// For each case that ran on several thread counts, the speed-up over the fewest.
[[nodiscard]] Charts plots_by_threads(const ShownRows& rows);

/// For each series, time against size, with the place where a GPU overtakes the CPU.
[[nodiscard]] Charts plots_by_size(const ShownRows& rows);

/// For each series of searches, and each search on its own, score against time.
[[nodiscard]] Charts plots_of_scores(const ShownRows& rows);

}  // namespace puzzlebench::bench::detail
