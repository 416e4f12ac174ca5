#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/device/rounds.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/tier_choice.hpp"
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

/// The 15-puzzle in three patterns of five stands in for the 24-puzzle, whose tables take a minute.
TEST_P(SlidingOnDevice, UnderACatalogueItHasTheMovesOfTheCpuInUnderTwiceItsNodes) {
  control.device->tuning.search_lanes = 256;
  for (const auto& [partitions, home] : {std::pair(70UL, 0), std::pair(6UL, 1)}) {
    // The second has patterns of three sizes.
    const auto patterns = home == 0 ? std::vector<detail::CellMask>{0x003e, 0x07c0, 0xf800}
                                    : std::vector<detail::CellMask>{0x007d, 0x0f80, 0xf000};
    const Tables::Held held{0, tables.load({{4, 4}, patterns, 10, partitions, home}, {})};
    const auto never = [](int, std::uint64_t) { return false; };
    // A board that has had many nodes takes the catalogue at once, and one that has not never does.
    constexpr std::uint64_t head_start = 1'000'000;
    std::vector<detail::SearchState> states{{0, head_start, {}}, {0, head_start, {}}, {}};
    std::vector<detail::DeviceJob> jobs;
    std::array<double, 3> seconds{};
    const Board goal = detail::framed_goal({4, 4}, home);
    const detail::Frame frame(goal);
    const std::array boards{random_board(goal, 300, 1), random_board(goal, 1, 1),
                            random_board(goal, 30, 1)};
    jobs.reserve(boards.size());
    for (const Board& board : boards)
      jobs.push_back({&board, &states[jobs.size()], HUGE_VAL, &seconds[jobs.size()], [] {}});
    deepen_on_device(*control.device, jobs, frame, held, never, control);
    for (const detail::DeviceJob& job : jobs) {
      detail::SearchState on_cpu;
      deepen(*detail::patterns::kernels_for(best_instruction_set())
                  .catalogue_searcher_for(frame.enter(*job.board), held.heuristic),
             on_cpu, never);
      EXPECT_EQ(job.state->moves, on_cpu.moves) << write_rows(*job.board);
      if (&job != jobs.data()) continue;
      EXPECT_GT(on_cpu.nodes, 5'000U);
      EXPECT_LT(job.state->nodes - head_start, 2 * on_cpu.nodes) << partitions;
    }
  }
}

TEST_P(SlidingOnDevice, AfterSetUpACallSendsNoTables) {
  const std::vector<Board> boards{random_board({3, 3}, Goal::blank_last, 1, 1)};
  const SolveOptions options{.backend = GetParam()};
  const auto waits_in_a_call = [&] {
    control.device->take_times();
    std::ignore = solve(boards, options, tables, control);
    control.device->release_memory();
    return control.device->take_times().host_waits;
  };
  EXPECT_EQ(get_tables_for(boards, options, tables, control), "3x3 8");
  const std::uint64_t after_set_up = waits_in_a_call();
  control.device = open_device(GetParam());
  EXPECT_GT(waits_in_a_call(), after_set_up);
  EXPECT_EQ(waits_in_a_call(), after_set_up);
}

TEST_P(SlidingOnDevice, ABatchMayBeLargerThanARound) {
  constexpr std::uint64_t count = 132'000;
  const Board goal = Board::solved({2, 3}, Goal::blank_last);
  std::vector<Board> boards;
  boards.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i)
    boards.push_back(random_board(goal, i % 8 == 0 ? 1 + (i % 3) : 0, 1, i));
  EXPECT_EQ(expect_the_moves_of_cpu(boards, goal).size(), boards.size());
}

TEST_P(SlidingOnDevice, TablesThatDoNotFitGiveWayToASmallerTierUnlessTheyArePinned) {
  const Board square = Board::solved({5, 5}, Goal::blank_last);
  tables.get(square.shape(), 1, {});
  control.memory_limit = 60 << 20U;
  const std::vector<Board> boards{random_board(square, 40, 1)};
  EXPECT_THROW(expect_the_moves_of_cpu(boards, square), MemoryLimitError);
  EXPECT_EQ(solve(boards, {.backend = GetParam()}, tables, control)[0].moves,
            solve(boards[0]).moves);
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
