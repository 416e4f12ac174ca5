// The parts of a report that look at a batch's problems one by one.
#pragma once

#include <vector>

#include "bench/analysis/shown_row.hpp"
#include "bench/render/document.hpp"

namespace puzzlebench::bench::detail {

/// For each case, how many instances each row solved within a time, and which were its slowest.
[[nodiscard]] Charts cactus_plots(const ShownRows& rows);

/// For each case, every instance's time on each row against its time on the quickest row.
[[nodiscard]] Charts scatter_plots(const ShownRows& rows);

/// These two set the answers of searches beside the published ones. Cases that have the same
/// published answers are shown together.
[[nodiscard]] Charts plots_of_published(const ShownRows& rows);
[[nodiscard]] std::vector<Section> tables_of_published(const ShownRows& rows);

}  // namespace puzzlebench::bench::detail
