#include "cpu/samegame/verify.hpp"

#include <fmt/format.h>

namespace puzzlebench::samegame {

Replay replay(Board board, std::span<const Move> moves, std::optional<Score> score,
              std::optional<std::int64_t> cells_left) {
  Score points = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move move = moves[i];
    if (!board.is_legal(move)) {
      const bool on_board =
          move.row >= 0 && move.row < board.height() && move.col >= 0 && move.col < board.width();
      const char* const cause = board.at(move) == 0 ? "is empty" : "has no neighbour of its colour";
      return {fmt::format("move {} is illegal: the cell at row {}, column {} {}", i + 1, move.row,
                          move.col, on_board ? cause : "is off the board")};
    }
    points += board.play(move);
  }
  if (const std::vector<Move> legal = board.legal_moves(); !legal.empty()) {
    return {fmt::format(
        "the game is unfinished: after {} moves there is still a group at row {}, column {}",
        moves.size(), legal[0].row, legal[0].col)};
  }
  points += board.final_points();
  if (score && *score != points)
    return {fmt::format("the answer claims a score of {}, but scores {}", *score, points)};
  if (cells_left && *cells_left != board.cells_left()) {
    return {fmt::format("the answer claims to leave {} cells, but leaves {}", *cells_left,
                        board.cells_left())};
  }
  return {std::nullopt, points, board.cells_left()};
}

}  // namespace puzzlebench::samegame
