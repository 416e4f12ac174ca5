#pragma once

#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes::detail {

/// Judges every position of a game in time linear in its size.
[[nodiscard]] Analysis analyse_linearly(const Game& game, bool explain, const Control& control);

/// The mistakes, given whether Enola wins after each number of moves.
[[nodiscard]] Analysis analysis_of(const std::vector<std::uint8_t>& enola_wins);

}  // namespace puzzlebench::holmes::detail
