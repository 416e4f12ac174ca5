#include <algorithm>
#include <atomic>

#include <gmock/gmock.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/anytime/line_by_line.hpp"
#include "cpu/sliding/anytime/shortener.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/ranking/learned_guide.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"
#include "cpu/sliding/solve.hpp"

namespace puzzlebench::sliding {
namespace {

bool leads_to(Board board, const Moves& moves, const Board& goal) {
  return std::ranges::all_of(moves, [&](char move) { return board.play(move); }) && board == goal;
}

/// The guide that needs no table, and then each instruction set's copy of the one that does.
std::vector<std::unique_ptr<detail::Guide>> guides_for(const Board& board, int blank_home,
                                                       const Tables& tables) {
  std::vector<std::unique_ptr<detail::Guide>> guides;
  guides.push_back(detail::learned_guide(board, blank_home));
  for (const InstructionSet set : supported_instruction_sets()) {
    guides.push_back(detail::patterns::kernels_for(set).guide_for(
        board, tables.held(board.shape(), blank_home)->heuristic));
  }
  return guides;
}

TEST(SlidingBeam, OneThatDropsNothingFindsAShortestSolutionAndNoShorter) {
  for (const auto& [shape, home] : {std::pair(Shape{3, 3}, 0), std::pair(Shape{3, 3}, 1),
                                    std::pair(Shape{3, 3}, 4), std::pair(Shape{2, 4}, 0)}) {
    Tables tables;
    tables.get(shape, 0, {}, home);
    const Board goal = detail::framed_goal(shape, home);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Board board = random_board(goal, std::nullopt, seed);
      const int length = solve(board, {.goal_board = goal}).lower_bound;
      for (const auto& guide : guides_for(board, home, tables)) {
        EXPECT_TRUE(leads_to(board, search_by_beam(board, *guide, 4000, length, {}).moves, goal));
        EXPECT_FALSE(
            leads_to(board, search_by_beam(board, *guide, 4000, length - 2, {}).moves, goal));
      }
    }
  }
}

TEST(SlidingBeam, ItsMovesDependOnNeitherThreadsNorInstructionSet) {
  const Board goal = Board::solved({5, 5}, Goal::blank_first);
  const Board board = random_board(goal, std::nullopt, 1);
  Tables tables;
  tables.get(goal.shape(), 0, {});
  std::vector<Moves> alone;
  for (const auto& guide : guides_for(board, 0, tables)) {
    const auto search = [&] { return search_by_beam(board, *guide, 200, 200, {}).moves; };
    with_threads(1, [&] { alone.push_back(search()); });
    with_threads(3, [&] { EXPECT_EQ(search(), alone.back()); });
    EXPECT_TRUE(leads_to(board, alone.back(), goal));
  }
  EXPECT_THAT(std::vector(alone.begin() + 1, alone.end()), testing::Each(alone.back()));
}

TEST(SlidingAnytime, EveryShapeAndGoalGetsALegalSolutionThatOnlyShortens) {
  for (const Shape shape : {Shape{1, 6}, Shape{2, 2}, Shape{2, 9}, Shape{7, 3}, Shape{6, 6}}) {
    for (const int home : {0, 1}) {
      const Board goal = detail::framed_goal(shape, home);
      const Board board = random_board(goal, std::nullopt, home);
      detail::Shortener shortener(board, home);
      std::size_t length = detail::solve_line_by_line(board, home).size();
      // With no time to widen, the later beams set out from part of the way along.
      for (int beam = 0; beam < 10; ++beam) {
        shortener.improve(nullptr, beam < 3 ? 1e9 : 0, {});
        ASSERT_TRUE(leads_to(board, shortener.best(), goal)) << write_rows(board);
        ASSERT_LE(shortener.best().size(), std::exchange(length, shortener.best().size()));
      }
    }
  }
}

TEST(SlidingAnytime, ThreeBeamsCutAThirdFromALargeBoardsRowByRowSolution) {
  const Board board = random_board({8, 8}, Goal::blank_first, std::nullopt, 1);
  detail::Shortener shortener(board, 0);
  const std::size_t at_first = shortener.best().size();
  for (int beam = 0; beam < 3; ++beam) shortener.improve(nullptr, 1e9, {});
  EXPECT_LT(3 * shortener.best().size(), 2 * at_first);
}

TEST(SlidingAnytime, WithoutALimitItEndsWithAProof) {
  Tables tables;
  for (const Shape shape : {Shape{1, 1}, Shape{1, 5}, Shape{2, 3}, Shape{3, 3}, Shape{3, 4}}) {
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
      const auto goal = static_cast<Goal>(seed % 3);
      const Board board = random_board(shape, goal, std::nullopt, seed);
      const Solution found =
          solve({&board, 1}, {goal, Backend::cpu, Algorithm::anytime}, tables)[0];
      EXPECT_TRUE(leads_to(board, found.moves.value_or("?"), Board::solved(shape, goal)));
      EXPECT_TRUE(found.is_optimal());
      EXPECT_EQ(found.lower_bound, solve({&board, 1}, {goal}, tables)[0].lower_bound);
    }
  }
}

TEST(SlidingAnytime, ARequestedStopGivesTheBestSoFarButADeadlineThrows) {
  const Board goal = Board::solved({7, 7}, Goal::blank_last);
  const Board board = random_board(goal, std::nullopt, 1);
  const SolveOptions options{.backend = Backend::cpu, .algorithm = Algorithm::anytime};
  std::atomic<int> asked = 0;
  Control control;
  control.stop_requested = [&] { return ++asked > 5000; };
  const Moves moves = solve(board, options, control).moves.value_or("");
  EXPECT_TRUE(leads_to(board, moves, goal));
  EXPECT_LT(moves.size(), solve(board, {.algorithm = Algorithm::fast}).moves.value_or("").size());
  control = {};
  control.stop_after(0.01);
  EXPECT_THROW(std::ignore = solve(board, options, control), TimeLimitError);
}

TEST(SlidingAnytime, ItRefusesTheReferenceAndTheLargestBoards) {
  const auto solve_on = [](Backend backend, Shape shape) {
    return solve(Board::solved(shape, Goal::blank_last),
                 {.backend = backend, .algorithm = Algorithm::anytime});
  };
  EXPECT_EQ(solve_on(Backend::cpu, {16, 16}).moves, "");
  EXPECT_THROW(solve_on(Backend::cpu, {16, 17}), InputError);
  EXPECT_THROW(solve_on(Backend::reference, {3, 3}), InputError);
}

}  // namespace
}  // namespace puzzlebench::sliding
