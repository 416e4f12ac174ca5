#pragma once

#include <optional>
#include <string>

#include "cpu/brainvita/answers.hpp"

namespace puzzlebench::brainvita {

struct Replay {
  std::optional<std::string> fault;  ///< With none, the figures below hold.
  int pegs_left = 0;
  int moves = 0;
};

/// Plays an answer by the cells' coordinates, with none of the solvers' tables. It checks that:
/// - each jump runs two cells along a line, from a peg, over a peg, into a hole;
/// - the pegs of the finish are left, exactly if the answer says that the puzzle is solvable;
/// - any pegs and moves that it states are its own, unless it has no solution and gives no jumps.
/// It does not check that there is no solution, nor that no game has fewer pegs or moves.
[[nodiscard]] Replay replay(const Puzzle& puzzle, const Answer& answer);

}  // namespace puzzlebench::brainvita
