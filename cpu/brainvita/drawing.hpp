// Boards as text: `o` is a peg, `.` a hole and a space no cell.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/common/text_file.hpp"

namespace puzzlebench::brainvita {

inline constexpr std::size_t max_drawing_bytes = std::size_t{64} << 10U;

/// The puzzle in a drawing, finishing anywhere. Its top row and leftmost column are numbered 0.
/// Throws InputError.
[[nodiscard]] Puzzle read_drawing(const TextFile& file, Lattice lattice);

[[nodiscard]] std::string draw(const Board& board, Cells position);

}  // namespace puzzlebench::brainvita
