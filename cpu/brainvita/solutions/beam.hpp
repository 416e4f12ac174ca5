#pragma once

#include <cstddef>
#include <vector>

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

struct BeamGame {
  std::vector<Jump> jumps;    ///< A solution if it met one, and otherwise its longest game.
  bool is_exhaustive = true;  ///< Whether no level had to be cut, so that no game is better.
};

/// Keeps the `width` most compact positions of each level, since it is stragglers that lose a game.
[[nodiscard]] BeamGame search_beam(const Puzzle& puzzle, std::size_t width, const Control& control);

}  // namespace puzzlebench::brainvita::detail
