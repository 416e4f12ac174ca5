#include "cpu/sliding/frame.hpp"

#include <utility>

namespace puzzlebench::sliding::detail {

Frame::Frame(const Board& goal)
    : shape_(goal.shape()),
      flips_rows_(2 * (goal.blank() / shape_.cols) >= shape_.rows),
      flips_cols_(2 * (goal.blank() % shape_.cols) >= shape_.cols),
      names_(shape_.cells()) {
  const int mirrored = image_of(goal.blank());
  transposes_ = shape_.rows == shape_.cols && mirrored / shape_.cols > mirrored % shape_.cols;
  blank_home_ = image_of(goal.blank());
  for (int cell = 0; cell < shape_.cells(); ++cell)
    names_[goal.tiles()[cell]] = static_cast<Tile>(home_of(image_of(cell), blank_home_));
}

int Frame::image_of(int cell) const {
  const int row = flips_rows_ ? shape_.rows - 1 - (cell / shape_.cols) : cell / shape_.cols;
  const int col = flips_cols_ ? shape_.cols - 1 - (cell % shape_.cols) : cell % shape_.cols;
  return transposes_ ? (col * shape_.cols) + row : (row * shape_.cols) + col;
}

Board Frame::enter(const Board& board) const {
  std::vector<Tile> tiles(shape_.cells());
  for (int cell = 0; cell < shape_.cells(); ++cell)
    tiles[image_of(cell)] = names_[board.tiles()[cell]];
  return {shape_, std::move(tiles)};
}

Moves Frame::leave(Moves moves) const {
  // Bit 1 of a move's number is its axis, and bit 0 its direction.
  for (char& letter : moves) {
    const std::size_t move = move_letters.find(letter) ^ (transposes_ ? 2U : 0U);
    const bool is_flipped = move < 2 ? flips_rows_ : flips_cols_;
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
