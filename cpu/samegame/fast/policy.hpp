// The fast game always removes the highest group that is not of the saved colour.
//
// A move reshuffles only what is above it. Playing from the top takes the pairs that a move has
// made before the next move breaks them, and keeps the low groups for later reshuffles. The saved
// colour settles into one great group, and is played only when nothing else can be.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/common/instruction_set.hpp"
#include "cpu/samegame/core/board.hpp"

namespace puzzlebench::samegame::detail::fast {

/// The board, the player's copy of it and the moves of a game, with room to spare.
inline constexpr double bytes_per_cell = 12;

/// A game writes those bytes once and reads them once.
inline void add_game_traffic(const Board& board, const Control& control) {
  const double bytes = bytes_per_cell * board.height() * board.width();
  control.add_traffic(2 * bytes, bytes);
}

/// The choice is among the cells with a match below them or to their right. A column's lift counts
/// as that many rows of height, and the leftmost of equals is played.
struct Policy {
  Colour saved = 0;                 ///< 0 saves none.
  std::vector<std::uint8_t> lifts;  ///< By the column's place at the start.
};

/// Plays a whole game, or gives nothing if `control` stops it.
using Player = std::optional<Game> (*)(const Board&, const Policy&, const Control&);

/// Looks over the whole board for every move.
[[nodiscard]] std::optional<Game> play_plainly(const Board& start, const Policy& policy,
                                               const Control& control);

struct Kernels {
  /// The same game, with work that follows what each move changed.
  Player play;
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::samegame::detail::fast
