#pragma once

#include <cstdint>

#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"
#include "cpu/samegame/core/board.hpp"
#include "kernels/samegame/rollout_totals.hpp"

namespace puzzlebench::samegame {

/// The sum of this many scores cannot overflow on a bitboard.
inline constexpr std::uint64_t max_rollouts = std::uint64_t{1} << 40U;

/// Whether the `thrust` and `cuda` back ends can take the board.
[[nodiscard]] bool fits_device(const Board& board);

/// Plays `count` random games. Each move is at a cell drawn evenly from those in groups, and the
/// commonest colour is played only when no other can be. The totals depend on the board, the seed
/// and the count alone. Throws a LimitError if the back end is unavailable or time runs out.
[[nodiscard]] RolloutTotals rollouts(const Board& board, std::uint64_t count, std::uint64_t seed,
                                     Backend backend = default_backend,
                                     const Control& control = {});

}  // namespace puzzlebench::samegame
