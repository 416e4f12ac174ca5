// Boards as text: `o` is a peg, `.` a hole and a space no cell.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::brainvita {

inline constexpr std::size_t max_drawing_bytes = std::size_t{64} << 10U;

/// What the user says of a file of drawings.
struct DrawingOptions {
  /// With none, a comment may name it, and otherwise it is square.
  std::optional<Lattice> lattice = std::nullopt;
  /// The characters for a peg, a hole and perhaps no cell.
  std::optional<std::string> symbols = std::nullopt;
  bool gets_holes = false;  ///< Whether cells are to be emptied, so that a drawing needs no hole.
  /// Hears of a reading that may not be the one meant.
  std::function<void(std::string_view)> warn = nullptr;
};

/// The puzzles in a file, in any of the forms that docs/brainvita.md lists, finishing anywhere.
/// Each one's top row and leftmost column are numbered 0. Throws InputError.
[[nodiscard]] std::vector<Puzzle> read_drawings(const TextFile& file,
                                                const DrawingOptions& options = {});

/// The same for a file of one puzzle.
[[nodiscard]] Puzzle read_drawing(const TextFile& file, Lattice lattice);

[[nodiscard]] std::string draw(const Board& board, Cells position);

}  // namespace puzzlebench::brainvita
