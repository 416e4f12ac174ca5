#pragma once

#include "cpu/common/control.hpp"
#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes::detail {

/// Judges each position afresh, and tries every move of Sherlock's. That takes from N^2 to N^3.
[[nodiscard]] Analysis analyse_plainly(const Game& game, const Control& control);

}  // namespace puzzlebench::holmes::detail
