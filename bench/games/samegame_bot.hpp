#pragma once

#include <string>
#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/samegame/core/board.hpp"

namespace puzzlebench::samegame {

/// Referees a program as CodinGame does: it is sent the board whenever it owes a move, and is ended
/// when the game is over. Throws std::runtime_error if it plays an illegal move or stops too soon.
[[nodiscard]] Game play_with_bot(Board board, const std::vector<std::string>& command,
                                 const Control& control);

}  // namespace puzzlebench::samegame
