#pragma once

#include "cpu/common/control.hpp"
#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes::detail {

/// Judges every position of a game in time linear in its size.
[[nodiscard]] Analysis analyse_linearly(const Game& game, bool explain, const Control& control);

}  // namespace puzzlebench::holmes::detail
