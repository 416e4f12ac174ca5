#pragma once

#include <optional>
#include <span>
#include <string>

#include "cpu/samegame/core/board.hpp"

namespace puzzlebench::samegame {

struct Replay {
  /// The first illegal move, or that the game is unfinished. With none, the figures below hold.
  std::optional<std::string> fault;
  Score score = 0;
  std::int64_t cells_left = 0;
};

/// Plays `moves` on the plain board. It checks that each is legal and that none is left at the end.
/// It checks any figures that are claimed. It does not show that a game is the best.
[[nodiscard]] Replay replay(Board board, std::span<const Move> moves,
                            std::optional<Score> score = {},
                            std::optional<std::int64_t> cells_left = {});

[[nodiscard]] inline std::optional<std::string> fault_in(const Board& board, const Game& game) {
  return replay(board, game.moves, game.score, game.cells_left).fault;
}

}  // namespace puzzlebench::samegame
