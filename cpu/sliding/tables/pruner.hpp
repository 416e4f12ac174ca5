// A finite-state machine that refuses runs of moves which an earlier run can replace (Taylor and
// Korf, 1993). "Earlier" is shorter, or as long and first in the order of `move_letters`, so the
// first of the shortest solutions is never refused.
#pragma once

#include <array>
#include <cstdint>

#include "cpu/common/control.hpp"
#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

/// The state after each move. A search starts in state 0.
using PrunerState = std::array<std::uint32_t, move_count>;

inline constexpr std::uint32_t refused = UINT32_MAX;

/// An array of PrunerState that knows the runs of up to `depth` moves.
[[nodiscard]] PageBuffer build_pruner(Shape shape, int depth, const Control& control);

/// The memory that building takes, with room to spare.
[[nodiscard]] double pruner_working_bytes(Shape shape, int depth);

}  // namespace puzzlebench::sliding::detail
