#pragma once

#include "cpu/brainvita/core/count.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

struct GameCounts {
  Count games = 0;
  Count solutions = 0;
  int fewest_pegs = max_cells;
};

/// Works forwards over every position.
[[nodiscard]] GameCounts count_every_game(const Puzzle& puzzle, const Control& control);

}  // namespace puzzlebench::brainvita::detail
