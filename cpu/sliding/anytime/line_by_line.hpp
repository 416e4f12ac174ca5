#pragma once

#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

/// Solves a solvable board within its frame, as a person would: it finishes the far
/// row or column, again and again, and then searches the last 3x3. A board of N cells takes about
/// N^1.5 steps, and the solution is about two to four times the shortest.
[[nodiscard]] Moves solve_line_by_line(const Board& board, int blank_home = 0);

}  // namespace puzzlebench::sliding::detail
