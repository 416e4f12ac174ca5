#pragma once

#include <optional>

#include "cpu/brainvita/board.hpp"

namespace puzzlebench::brainvita {

/// A board, where its pegs start, and where the last peg must end.
struct Puzzle {
  Board board;
  Cells start = 0;            ///< At least one peg, all on the board.
  std::optional<int> finish;  ///< A cell. With none, the last peg may end anywhere.

  /// The cells in which a last peg wins.
  [[nodiscard]] Cells finishes() const { return finish ? bit(*finish) : board.all_cells(); }
  [[nodiscard]] bool is_won(Cells position) const {
    return popcount(position) == 1 && (position & finishes()) != 0;
  }
  [[nodiscard]] bool ends_in_complement() const {
    return finish && bit(*finish) == (start ^ board.all_cells());
  }
  [[nodiscard]] int blanks_at_start() const { return board.size() - popcount(start); }

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

}  // namespace puzzlebench::brainvita
