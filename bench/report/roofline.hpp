// The parts of a report that say why a row is as fast as it is.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/shown_row.hpp"
#include "bench/render/document.hpp"

namespace puzzlebench::bench::detail {

/// For each workload, work a second against work a byte. Puzzles do no floating-point arithmetic,
/// so work is in the workload's own unit, and the only roof is the memory's.
[[nodiscard]] Charts roofline_plots(const ShownRows& rows);

[[nodiscard]] DataTable table_of_profiles(const ShownRows& rows);

/// The bandwidths that were measured, and why any figure was not.
[[nodiscard]] std::vector<std::string> remarks_on_profiles(const ShownRows& rows);

}  // namespace puzzlebench::bench::detail
