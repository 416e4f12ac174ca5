#include <gmock/gmock.h>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/ranking/learned_guide.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::sliding {
namespace {

detail::Rating rated_afresh(const Board& board, int blank_home) {
  return detail::learned_guide(board, blank_home)->start(1, 0);
}

TEST(SlidingRanking, TheTrainedWeightsAreOneForEachFeature) {
  EXPECT_NO_THROW(std::ignore = detail::trained_ranking());
  EXPECT_THROW(detail::Ranking(std::vector<std::int16_t>(1)), std::logic_error);
}

TEST(SlidingRanking, ARankThatFollowsTheMovesIsThatOfTheWholePosition) {
  Random random(1, 0);
  for (const auto& [shape, home] : {std::pair(Shape{2, 2}, 0), std::pair(Shape{2, 13}, 3),
                                    std::pair(Shape{7, 7}, 24), std::pair(Shape{16, 16}, 0)}) {
    Board board = random_board(detail::framed_goal(shape, home), std::nullopt, 1);
    const auto guide = detail::learned_guide(board, home);
    detail::Child child{guide->start(2, 0)};
    for (int moves = 0; moves < 40;) {
      const int from = board.blank();
      if (!board.play(move_letters[random.below(move_count)])) continue;
      child.parent = moves++ % 2;
      child.from = static_cast<std::uint8_t>(from);
      guide->rate({&child, 1}, from, board.blank());
      guide->keep({&child, 1}, board.blank(), moves % 2);
      const detail::Rating whole = rated_afresh(board, home);
      ASSERT_EQ(child.rating.rank, whole.rank) << write_rows(board);
      ASSERT_EQ(child.rating.estimate, whole.estimate);
    }
  }
}

TEST(SlidingRanking, ABoardAndItsTransposeRankAlike) {
  const Shape shape{6, 6};
  const Board board = random_board(shape, Goal::blank_first, std::nullopt, 1);
  const auto image = [&](int cell) { return detail::image_of(shape, detail::transposes, cell); };
  std::vector<Tile> tiles(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell)
    tiles[image(cell)] = static_cast<Tile>(image(board.tiles()[cell]));
  EXPECT_EQ(rated_afresh({shape, tiles}, 0).rank, rated_afresh(board, 0).rank);
}

}  // namespace
}  // namespace puzzlebench::sliding
