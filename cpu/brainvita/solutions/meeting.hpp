// Finds the winning positions without a bitmap, by meeting in the middle. One front goes forwards
// from the start and one backwards from the goals, and the smaller takes the next step. Resource
// counts strike from each the positions that cannot reach the other end.
//
// For each of these, the puzzle has some possible goal.
#pragma once

#include "cpu/brainvita/core/count.hpp"
#include "cpu/brainvita/frontier/counted_level.hpp"

namespace puzzlebench::brainvita::detail {

/// It holds no level but the fronts.
[[nodiscard]] Count count_by_meeting(const Puzzle& puzzle, const Control& control);

/// Sets that have all the winning positions.
[[nodiscard]] Levels candidates_by_meeting(const Puzzle& puzzle, const Control& control);

/// The positions among `candidates` that win, with their solutions if `words` is 1.
[[nodiscard]] Levels winning_levels(const Puzzle& puzzle, Levels candidates, std::size_t words,
                                    const Control& control);

}  // namespace puzzlebench::brainvita::detail
