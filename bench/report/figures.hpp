#pragma once

#include <optional>
#include <vector>

#include "bench/run/run.hpp"
#include "bench/statistics.hpp"

namespace puzzlebench::bench {

/// What reports say of a row that has a timing.
struct Figures {
  Summary summary;
  std::optional<double> baseline_speedup;  ///< The `reference` row's median over this row's.
  std::optional<double> target_speedup;    ///< The target over this row's median.
};

/// Nothing unless the row is `ok`.
[[nodiscard]] std::optional<Figures> figures_of(const Row& row, const Run& run);

/// Whether the row answered rightly within its target. Nothing if it has none or was skipped.
[[nodiscard]] std::optional<bool> meets_target(const Row& row);

/// For each problem and back end, the `ok` row with the least median, in the run's order.
[[nodiscard]] std::vector<const Row*> best_rows(const Run& run);

}  // namespace puzzlebench::bench
