#include "cpu/sliding/generate.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/random.hpp"

namespace puzzlebench::sliding {
namespace {

Board walk_from(Board board, std::uint64_t length, Random& random) {
  int back = -1;
  for (std::uint64_t step = 0; step < length && board.shape().cells() > 1; ++step) {
    std::array<int, move_count> open{back};
    std::size_t count = 0;
    for (int move = 0; move < move_count; ++move) {
      if (move != back && board.shape().neighbour(board.blank(), move) >= 0) open[count++] = move;
    }
    const int move = open[random.below(count)];
    board.play(move_letters[move]);
    back = move ^ 1;
  }
  return board;
}

}  // namespace

Board random_board(Shape shape, Goal goal, std::optional<std::uint64_t> walk, std::uint64_t seed,
                   std::uint64_t index) {
  return random_board(Board::solved(shape, goal), walk, seed, index);
}

Board random_board(const Board& goal, std::optional<std::uint64_t> walk, std::uint64_t seed,
                   std::uint64_t index) {
  const Shape shape = goal.shape();
  Random random(seed, index);
  if (walk) return walk_from(goal, *walk, random);
  std::vector<Tile> tiles = Board::solved(shape, Goal::blank_first).tiles();
  if (shape.rows == 1 || shape.cols == 1) {
    const auto blank = static_cast<std::ptrdiff_t>(random.below(tiles.size()));
    tiles = goal.tiles();
    std::erase(tiles, 0);
    tiles.insert(tiles.begin() + blank, 0);
    return {shape, tiles};
  }
  for (;;) {  // Half of all boards can be solved.
    shuffle(tiles, random);
    if (Board board(shape, tiles); is_solvable(board, goal)) return board;
  }
}

}  // namespace puzzlebench::sliding
