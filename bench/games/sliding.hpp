#pragma once

#include "bench/workload/batch.hpp"
#include "cpu/sliding/solve.hpp"

namespace puzzlebench::bench {

/// The goal and the size that options give.
struct SlidingGoal {
  /// Throws InputError.
  explicit SlidingGoal(const Arguments& options);

  [[nodiscard]] static Option option(unsigned uses = use::everywhere);

  sliding::SolveOptions settings;       ///< With only the goal set.
  std::optional<sliding::Shape> shape;  ///< Of every board, if the size or the goal says.
};

/// The tables in the user's cache, which report on `console` when they are built. It must outlive
/// them.
[[nodiscard]] sliding::Tables cached_tables(const Console& console);

}  // namespace puzzlebench::bench
