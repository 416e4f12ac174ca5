#pragma once

#include <vector>

#include "cpu/brainvita/core/options.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/dense/fold.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// A solution with the fewest moves. There must be one.
[[nodiscard]] std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, Algorithm algorithm,
                                                     const Control& control);

/// The same, from a fold of the moves in which the start wins.
[[nodiscard]] std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, const Fold& moves);

}  // namespace puzzlebench::brainvita::detail
