#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cpu/sliding/answers.hpp"

namespace puzzlebench::sliding {

/// The moves in an answer, whichever its form.
[[nodiscard]] std::size_t length_of(const Answer& answer);

/// Why the answer is wrong, if it is. It checks that:
/// - a board said to be unsolvable fails the count of inversions;
/// - a solution starts at the board, makes one legal move a step, and ends at the goal;
/// - any length that it states is its own.
/// It does not check that a solution is the shortest.
[[nodiscard]] std::optional<std::string> fault_in(const Board& board, Goal goal,
                                                  const Answer& answer);
[[nodiscard]] std::optional<std::string> fault_in(const Board& board, const Board& goal,
                                                  const Answer& answer);

}  // namespace puzzlebench::sliding
