#pragma once

#include <optional>
#include <vector>

#include "cpu/brainvita/core/board.hpp"

namespace puzzlebench::brainvita {

/// A board, where its pegs start, and which must be left.
struct Puzzle {
  Board board;
  Cells start = 0;            ///< At least one peg, all on the board.
  std::optional<int> finish;  ///< A cell. With none, the last peg may end anywhere.
  Cells pattern = 0;          ///< Two or more pegs to leave, in place of one. It has no `finish`.

  /// The cells on which the last pegs may stand.
  [[nodiscard]] Cells finishes() const {
    if (pattern != 0) return pattern;
    return finish ? bit(*finish) : board.all_cells();
  }
  [[nodiscard]] int pegs_at_end() const { return pattern != 0 ? popcount(pattern) : 1; }
  [[nodiscard]] bool is_won(Cells position) const {
    return popcount(position) == pegs_at_end() && (position & ~finishes()) == 0;
  }
  /// The positions that are won.
  [[nodiscard]] std::vector<Cells> goals() const {
    if (pattern != 0) return {pattern};
    std::vector<Cells> lone_pegs;
    for (const int cell : SetBits(finishes())) lone_pegs.push_back(bit(cell));
    return lone_pegs;
  }
  [[nodiscard]] bool ends_in_complement() const {
    return (finish || pattern != 0) && finishes() == (start ^ board.all_cells());
  }
  [[nodiscard]] int blanks_at_start() const { return board.size() - popcount(start); }

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

}  // namespace puzzlebench::brainvita
