// The searches want tile t to belong in cell t, and their tables depend only on where the blank
// belongs. So a board is mirrored until that cell is in the top left quarter, on or above the
// diagonal, and its tiles are renamed after their cells. All goals with the blank in a corner then
// share one set of tables, and a 4x4 board needs only three sets for every goal.
//
//     goal    1 2 3     in the frame    4 1 2     The blank is always 0, so the tile that
//             8 0 4                     3 0 5     belongs in cell 0 takes the number of the
//             7 6 5                     6 7 8     blank's home.
#pragma once

#include <cstdint>
#include <vector>

#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

/// A symmetry of a board is a set of these. Only a square has the last, which is applied last.
enum Mirror : std::uint8_t { flips_rows = 1, flips_cols = 2, transposes = 4 };

[[nodiscard]] constexpr unsigned symmetry_count(Shape shape) {
  return shape.rows == shape.cols ? 8 : 4;
}

[[nodiscard]] constexpr int image_of(Shape shape, unsigned symmetry, int cell) {
  const int row =
      (symmetry & flips_rows) != 0 ? shape.rows - 1 - (cell / shape.cols) : cell / shape.cols;
  const int col =
      (symmetry & flips_cols) != 0 ? shape.cols - 1 - (cell % shape.cols) : cell % shape.cols;
  return (symmetry & transposes) != 0 ? (col * shape.cols) + row : (row * shape.cols) + col;
}

class Frame {
 public:
  explicit Frame(const Board& goal);

  /// The cell of the frame in which the blank belongs.
  [[nodiscard]] int blank_home() const { return blank_home_; }
  /// The same puzzle, within the frame.
  [[nodiscard]] Board enter(const Board& board) const;
  /// Moves within the frame, as they are on the board that entered it.
  [[nodiscard]] Moves leave(Moves moves) const;

 private:
  Shape shape_;
  unsigned symmetry_ = 0;
  int blank_home_ = 0;
  std::vector<Tile> names_;  ///< By tile.
};

/// The cell in which a tile of a frame's board belongs, and equally the tile that belongs in a
/// cell.
[[nodiscard]] constexpr int home_of(int tile, int blank_home) {
  if (tile == 0) return blank_home;
  return tile == blank_home ? 0 : tile;
}

/// Whether a board's reflection in its diagonal has the same goal, and so the same distance.
[[nodiscard]] constexpr bool can_reflect(Shape shape, int blank_home) {
  return shape.rows == shape.cols && blank_home % (shape.cols + 1) == 0;
}

/// The goal of every board in a frame.
[[nodiscard]] Board framed_goal(Shape shape, int blank_home);

/// Takes the blank from a cell to the top left corner.
[[nodiscard]] Moves moves_to_corner(Shape shape, int cell);

}  // namespace puzzlebench::sliding::detail
