#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"
#include "cpu/zuma/rules.hpp"

namespace puzzlebench::zuma {

struct Solution {
  /// The best way found to empty the row, if any.
  std::optional<std::vector<Step>> steps;
  /// No way takes fewer insertions. If that is more than the hand holds, there is none.
  int lower_bound = 0;
  bool is_exact = false;  ///< False only if the time limit ended the search.
  std::uint64_t nodes = 0;
  double seconds = 0;  ///< Of its time limit.

  /// -1 if no way is known.
  [[nodiscard]] int insertions() const { return steps ? static_cast<int>(steps->size()) : -1; }
};

struct SolveOptions {
  Backend backend = default_backend;
  std::optional<double> seconds = std::nullopt;  ///< For each puzzle.
};

/// Finds the fewest insertions that empty the row. The steps are the same at every thread count.
/// Throws a LimitError if the back end lacks the game or `control` stops it.
[[nodiscard]] Solution solve(const Puzzle& puzzle, const SolveOptions& options = {},
                             const Control& control = {});

/// The same for many puzzles, in parallel.
[[nodiscard]] std::vector<Solution> solve(std::span<const Puzzle> puzzles,
                                          const SolveOptions& options = {},
                                          const Control& control = {});

[[nodiscard]] std::vector<Insertion> insertions_of(const std::vector<Step>& steps);

namespace detail {
// Each returns the bounds that it has if `control` says to stop.

/// Breadth-first search over every insertion.
[[nodiscard]] Solution search_plainly(const Puzzle& puzzle, const Control& control);
[[nodiscard]] Solution search_with_bounds(const Puzzle& puzzle, const Control& control);
}  // namespace detail

}  // namespace puzzlebench::zuma
