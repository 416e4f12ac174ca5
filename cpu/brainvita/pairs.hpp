// A board's catalogue of problems: those that start with one hole and end with one peg.
#pragma once

#include <optional>
#include <vector>

#include "cpu/brainvita/solve.hpp"

namespace puzzlebench::brainvita {

struct Pair {
  int hole = 0;
  int finish = 0;
  bool solvable = false;
  std::optional<int> moves;  ///< The fewest, if they were asked for and it is solvable.

  friend bool operator==(const Pair&, const Pair&) = default;
};

/// Every pair of cells that parity allows, in order. Of those that a symmetry of the board makes
/// alike, only the first is listed. Throws a LimitError if `control` stops it.
[[nodiscard]] std::vector<Pair> solve_pairs(const Board& board, const SolveOptions& options = {},
                                            const Control& control = {});

}  // namespace puzzlebench::brainvita
