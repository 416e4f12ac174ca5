#include <gmock/gmock.h>

#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/verify.hpp"
#include "tests/support/devices.hpp"

namespace puzzlebench::sliding {
namespace {

class SlidingOnDevice : public test::OnDevice {
 protected:
  /// With the weakest tables, unless some are held already.
  std::vector<Solution> expect_the_moves_of_cpu(const std::vector<Board>& boards,
                                                const Board& goal) {
    SolveOptions options{.backend = GetParam(), .may_get_tables = false, .goal_board = goal};
    std::size_t told = 0;
    options.on_solution = [&](std::size_t i, const Solution&) { EXPECT_EQ(i, told++); };
    const auto found = solve(boards, options, tables, control);
    EXPECT_EQ(told, boards.size());
    const auto expected = solve(boards, {.may_get_tables = false, .goal_board = goal}, tables);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      EXPECT_EQ(found[i].moves, expected[i].moves) << write_rows(boards[i]);
      EXPECT_EQ(found[i].lower_bound, expected[i].lower_bound);
    }
    return found;
  }

  Tables tables;
};

INSTANTIATE_TEST_SUITE_P(Each, SlidingOnDevice, test::device_backends, test::backend_name);

TEST_P(SlidingOnDevice, ABatchHasTheMovesOfTheCpuForEveryKindOfShapeAndGoal) {
  for (const auto& [shape, kind] :
       {std::pair(Shape{2, 2}, Goal::blank_last), std::pair(Shape{3, 2}, Goal::spiral),
        std::pair(Shape{3, 3}, Goal::spiral), std::pair(Shape{3, 4}, Goal::blank_first),
        std::pair(Shape{5, 5}, Goal::blank_last), std::pair(Shape{4, 8}, Goal::spiral)}) {
    const Board goal = Board::solved(shape, kind);
    std::vector<Board> boards;
    for (std::uint64_t walk = 0; walk < 44; walk += 3)
      boards.push_back(random_board(goal, walk, walk));
    std::vector<Tile> swapped = goal.tiles();
    std::swap(swapped[goal.blank() == 0 ? 2 : 0], swapped[1]);
    boards.emplace(boards.begin() + 2, shape, swapped);
    EXPECT_EQ(expect_the_moves_of_cpu(boards, goal)[2].moves, std::nullopt);
  }
}

TEST_P(SlidingOnDevice, OneHardBoardIsSharedOutAndHasMoreMovesThanAPathHolds) {
  const Board goal = Board::solved({4, 4}, Goal::blank_last);
  const Solution found = expect_the_moves_of_cpu({random_board(goal, std::nullopt, 3)}, goal)[0];
  EXPECT_EQ(found.lower_bound, 53);
  EXPECT_GT(found.nodes, 100'000U);
}

TEST_P(SlidingOnDevice, ABatchMayBeLargerThanARound) {
  const Board goal = Board::solved({2, 3}, Goal::blank_last);
  std::vector<Board> boards;
  boards.reserve(17'000);
  for (std::uint64_t i = 0; i < 17'000; ++i)
    boards.push_back(random_board(goal, 1 + (i % 4), 1, i));
  EXPECT_EQ(expect_the_moves_of_cpu(boards, goal).size(), boards.size());
}

TEST_P(SlidingOnDevice, TablesThatDoNotFitGiveWayToASmallerTier) {
  const Board square = Board::solved({5, 5}, Goal::blank_last);
  tables.get(square.shape(), 1, {});
  control.memory_limit = 60 << 20U;
  expect_the_moves_of_cpu({random_board(square, 40, 1)}, square);
  EXPECT_EQ(tables.held(square.shape())->tier, 0U);
  control.memory_limit = 1 << 20U;
  EXPECT_THROW(expect_the_moves_of_cpu({square}, square), MemoryLimitError);
}

TEST_P(SlidingOnDevice, ATimeLimitGivesALegalSolutionAndAStopKeepsTheBoardsThatWereSolved) {
  const Board goal = Board::solved({5, 5}, Goal::blank_last);
  const std::vector<Board> boards{random_board(goal, 6, 1), random_board(goal, std::nullopt, 1)};
  tables.get(goal.shape(), 0, {});
  SolveOptions options{.backend = GetParam(), .seconds = 0.1, .may_get_tables = false};
  const Solution cut = solve(boards, options, tables, control)[1];
  EXPECT_FALSE(cut.is_optimal());
  EXPECT_GT(cut.lower_bound, 60);
  EXPECT_EQ(fault_in(boards[1], goal, {true, cut.moves.value_or(""), {}, {}, {}}), std::nullopt);

  bool has_first = false;
  options.seconds.reset();
  options.on_solution = [&](std::size_t, const Solution&) { has_first = true; };
  control.stop_requested = [&] { return has_first; };
  EXPECT_THROW(std::ignore = solve(boards, options, tables, control), TimeLimitError);
}

TEST_P(SlidingOnDevice, WhatItCannotSearchIsRefusedByName) {
  const auto solving = [&](Shape shape, Algorithm algorithm) {
    return [=, this] {
      std::ignore = solve(Board::solved(shape, Goal::blank_last),
                          {Goal::blank_last, GetParam(), algorithm}, control);
    };
  };
  using testing::HasSubstr;
  using testing::ThrowsMessage;
  EXPECT_THAT(solving({6, 6}, Algorithm::automatic),
              ThrowsMessage<UnavailableError>(HasSubstr("6x6")));
  EXPECT_THAT(solving({3, 3}, Algorithm::anytime),
              ThrowsMessage<UnavailableError>(HasSubstr("anytime")));
}

}  // namespace
}  // namespace puzzlebench::sliding
