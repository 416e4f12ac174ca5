#pragma once

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/brainvita/solutions/count.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

struct GameCounts {
  Count games = 0;
  Count solutions = 0;
  int fewest_pegs = max_cells;
};

/// Works forwards over every position.
[[nodiscard]] GameCounts tally_games(const Puzzle& puzzle, const Control& control);

}  // namespace puzzlebench::brainvita::detail
