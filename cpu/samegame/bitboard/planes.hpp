#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cpu/samegame/core/board.hpp"
#include "kernels/samegame/cell_set.hpp"
#include "kernels/samegame/guide.hpp"
#include "kernels/samegame/ranking.hpp"

namespace puzzlebench::samegame::detail {

/// The board's cells as bit planes, if they lie within 16 x 16 and have at most 7 colours. The
/// commonest colour becomes 1.
[[nodiscard]] std::optional<Planes> to_planes(const Board& board);

/// What to play for on a board that `to_planes` takes.
[[nodiscard]] Goal goal_for(const Board& board, Objective objective);

/// The guide to a game that is played on such a board.
[[nodiscard]] Guide guide_along(const Board& board, std::span<const Move> moves);

/// A game on a bitboard, with its moves as cell numbers.
struct Playout {
  std::vector<std::uint8_t> cells;
  Score score = 0;
  int cells_left = 0;
};

[[nodiscard]] Game to_game(const Playout& playout, const Board& board);

}  // namespace puzzlebench::samegame::detail
