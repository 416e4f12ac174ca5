#pragma once

#include <span>

#include "cpu/samegame/board.hpp"

namespace puzzlebench::cli {

/// Prints the board, and then each move with the board after it. Cells are coloured on a terminal.
void show_game(samegame::Board board, std::span<const samegame::Move> moves);

}  // namespace puzzlebench::cli
