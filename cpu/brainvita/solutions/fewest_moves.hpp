#pragma once

#include <vector>

#include "cpu/brainvita/solutions/reached.hpp"

namespace puzzlebench::brainvita::detail {

/// A solution with the fewest moves. There must be one.
[[nodiscard]] std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, const Reached& reached,
                                                     const Control& control);

}  // namespace puzzlebench::brainvita::detail
