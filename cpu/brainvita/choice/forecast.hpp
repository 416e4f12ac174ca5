#pragma once

#include <optional>

#include "cpu/brainvita/core/puzzle.hpp"

namespace puzzlebench::brainvita::detail {

/// A guess at what each algorithm would cost, made before either starts.
struct Forecast {
  Forecast(const Puzzle& puzzle, std::optional<int> max_blanks);
  /// For a job that looks only at solutions, and so stops at the level of the finish.
  [[nodiscard]] static Forecast of_solutions(const Puzzle& puzzle) {
    return {puzzle, puzzle.board.size() - puzzle.pegs_at_end()};
  }

  double positions = 0;  ///< A guess at the unique ones that a frontier meets.
  bool dense_is_faster = false;
};

}  // namespace puzzlebench::brainvita::detail
