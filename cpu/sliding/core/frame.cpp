#include "cpu/sliding/core/frame.hpp"

#include <utility>

namespace puzzlebench::sliding::detail {

Frame::Frame(const Board& goal) : shape_(goal.shape()), names_(shape_.cells()) {
  if (2 * (goal.blank() / shape_.cols) >= shape_.rows) symmetry_ |= flips_rows;
  if (2 * (goal.blank() % shape_.cols) >= shape_.cols) symmetry_ |= flips_cols;
  const int mirrored = image_of(shape_, symmetry_, goal.blank());
  if (shape_.rows == shape_.cols && mirrored / shape_.cols > mirrored % shape_.cols)
    symmetry_ |= transposes;
  blank_home_ = image_of(shape_, symmetry_, goal.blank());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    names_[goal.tiles()[cell]] =
        static_cast<Tile>(home_of(image_of(shape_, symmetry_, cell), blank_home_));
  }
}

Board Frame::enter(const Board& board) const {
  std::vector<Tile> tiles(shape_.cells());
  for (int cell = 0; cell < shape_.cells(); ++cell)
    tiles[image_of(shape_, symmetry_, cell)] = names_[board.tiles()[cell]];
  return {shape_, std::move(tiles)};
}

Moves Frame::leave(Moves moves) const {
  // Bit 1 of a move's number is its axis, and bit 0 its direction.
  for (char& letter : moves) {
    const std::size_t move = move_letters.find(letter) ^ ((symmetry_ & transposes) != 0 ? 2U : 0U);
    const bool is_flipped = (symmetry_ & (move < 2 ? flips_rows : flips_cols)) != 0;
    letter = move_letters[move ^ (is_flipped ? 1U : 0U)];
  }
  return moves;
}

Board framed_goal(Shape shape, int blank_home) {
  std::vector<Tile> tiles = Board::solved(shape, Goal::blank_first).tiles();
  std::swap(tiles[0], tiles[blank_home]);
  return {shape, std::move(tiles)};
}

Moves moves_to_corner(Shape shape, int cell) {
  return Moves(cell / shape.cols, 'U') + Moves(cell % shape.cols, 'L');
}

}  // namespace puzzlebench::sliding::detail
