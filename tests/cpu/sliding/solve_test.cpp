#include "cpu/sliding/solve.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <gmock/gmock.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/board_search.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/sliding/search/conflicts.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"
#include "cpu/sliding/verify.hpp"

namespace puzzlebench::sliding {
namespace {

Board board_from(const std::string& text) { return read_boards(TextFile("", text)).boards.at(0); }

std::optional<std::string> fault_in(const Board& board, Goal goal, const Solution& solution) {
  Answer answer;
  answer.solvable = solution.moves.has_value();
  answer.moves = solution.moves.value_or("");
  return fault_in(board, goal, answer);
}

int length_for(const std::string& text, Goal goal = Goal::blank_last) {
  const Board board = board_from(text);
  const Solution solution = solve(board, {goal});
  EXPECT_EQ(fault_in(board, goal, solution), std::nullopt) << text;
  EXPECT_TRUE(solution.is_optimal());
  return solution.moves ? static_cast<int>(solution.moves->size()) : -1;
}

/// Every board that the goal can reach, and its distance.
std::uint64_t key_of(const Board& board) {
  std::uint64_t key = 0;
  for (const Tile tile : board.tiles()) key = (key * 16) + tile;
  return key;
}

std::unordered_map<std::uint64_t, std::size_t> distances_from(const Board& goal) {
  std::unordered_map<std::uint64_t, std::size_t> distances{{key_of(goal), 0}};
  std::vector<Board> queue{goal};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t distance = distances[key_of(queue[next])];
    for (const char move : move_letters) {
      Board board = queue[next];
      if (board.play(move) && distances.emplace(key_of(board), distance + 1).second)
        queue.push_back(board);
    }
  }
  return distances;
}

TEST(Sliding, KnownBoardsHaveTheirKnownLengths) {
  EXPECT_EQ(length_for("0 7 2 1 / 4 3 6 5"), 36);
  EXPECT_EQ(length_for("1 0 2 / 3 4 5 / 6 7 8"), 21);
  EXPECT_EQ(length_for("1 0 2 / 3 4 5 / 6 7 8", Goal::blank_first), 1);
  EXPECT_EQ(length_for("8 1 2 / 0 4 3 / 7 6 5"), -1);
  EXPECT_EQ(length_for("1 2 3 4 / 5 11 6 8 / 10 13 7 12 / 9 0 14 15"), 10);
  EXPECT_EQ(length_for("1\n0"), 0);
}

TEST(Sliding, AnyGoalGivesTheDistancesOfBreadthFirstSearch) {
  Tables tables;
  for (const Shape shape : {Shape{1, 4}, Shape{3, 2}, Shape{2, 4}, Shape{3, 3}}) {
    for (int blank = 0; blank < shape.cells(); blank += shape.cells() == 9 && blank == 4 ? 3 : 1) {
      std::vector<Tile> tiles = random_board(shape, Goal::spiral, std::nullopt, blank).tiles();
      std::iter_swap(std::ranges::find(tiles, 0), tiles.begin() + blank);
      const Board goal(shape, tiles);
      const auto distances = distances_from(goal);
      for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Board board = seed < 3 ? random_board(goal, std::nullopt, seed)
                                     : random_board(shape, Goal::blank_last, std::nullopt, seed);
        const auto solved = [&](Backend backend, Algorithm algorithm) {
          const Solution solution =
              solve({&board, 1}, {.backend = backend, .algorithm = algorithm, .goal_board = goal},
                    tables)[0];
          Answer answer;
          answer.solvable = solution.moves.has_value();
          answer.moves = solution.moves.value_or("");
          EXPECT_EQ(fault_in(board, goal, answer), std::nullopt) << write_rows(goal);
          return solution.moves;
        };
        const auto moves = solved(Backend::reference, Algorithm::automatic);
        ASSERT_EQ(moves.has_value(), distances.contains(key_of(board)));
        EXPECT_EQ(moves.value_or("").size(), moves ? distances.at(key_of(board)) : 0);
        EXPECT_EQ(solved(Backend::cpu, Algorithm::conflicts), moves);
        EXPECT_EQ(
            solved(Backend::cpu, shape.cells() < 8 ? Algorithm::automatic : Algorithm::patterns),
            moves);
        solved(Backend::cpu, Algorithm::fast);
      }
    }
  }
}

TEST(Sliding, TheSpiralWindsClockwiseAndEndsInTheBlank) {
  EXPECT_EQ(write_rows(Board::solved({4, 4}, Goal::spiral)),
            "1 2 3 4\n12 13 14 5\n11 0 15 6\n10 9 8 7\n");
  EXPECT_EQ(write_rows(Board::solved({3, 2}, Goal::spiral)), "1 2\n0 3\n5 4\n");
  EXPECT_EQ(write_rows(Board::solved({2, 1}, Goal::spiral)), "1\n0\n");
}

TEST(Sliding, ALineIsSolvableOnlyWithItsTilesInOrder) {
  EXPECT_EQ(length_for("1 4\n1 0 2 3"), 2);
  EXPECT_EQ(length_for("4 1\n1\n2\n0\n3", Goal::blank_first), 2);
  EXPECT_EQ(length_for("1 4\n2 3 1 0"), -1);
}

TEST(Sliding, AReversedTripleIsOneConflictAndNotTwo) {
  // The row 3 1 2 of a goal with the blank first: four moves of distance, and two of conflict.
  EXPECT_EQ(detail::estimate_by_conflicts(board_from("0 3 1 2 / 4 5 6 7")), 6);
}

TEST(Sliding, WholeStateSpacesMatchBreadthFirstSearch) {
  for (const auto& [shape, algorithm, goal] :
       {std::tuple(Shape{3, 3}, Algorithm::patterns, Goal::blank_last),
        std::tuple(Shape{4, 2}, Algorithm::patterns, Goal::blank_first),
        std::tuple(Shape{2, 3}, Algorithm::conflicts, Goal::blank_last),
        std::tuple(Shape{2, 2}, Algorithm::conflicts, Goal::blank_first),
        std::tuple(Shape{5, 1}, Algorithm::conflicts, Goal::blank_last)}) {
    const auto distances = distances_from(Board::solved(shape, goal));
    std::vector<Board> boards;
    std::vector<Tile> tiles = Board::solved(shape, Goal::blank_first).tiles();
    do {
      boards.emplace_back(shape, tiles);
    } while (std::ranges::next_permutation(tiles).found);
    Tables tables;
    const auto solutions = solve(boards, {goal, Backend::cpu, algorithm}, tables);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const auto known = distances.find(key_of(boards[i]));
      ASSERT_EQ(solutions[i].moves.has_value(), known != distances.end()) << write_rows(boards[i]);
      ASSERT_EQ(solutions[i].moves.value_or("").size(), solutions[i].moves ? known->second : 0);
      ASSERT_EQ(fault_in(boards[i], goal, solutions[i]), std::nullopt);
    }
  }
}

TEST(Sliding, EverySearchGivesTheReferencesMovesOnEveryInstructionSet) {
  const auto never = [](int, std::uint64_t) { return false; };
  for (const auto& [shape, tier] :
       {std::pair(Shape{3, 3}, 0), std::pair(Shape{2, 5}, 0), std::pair(Shape{4, 3}, 0),
        std::pair(Shape{3, 4}, 1), std::pair(Shape{4, 4}, 0), std::pair(Shape{5, 5}, 0),
        std::pair(Shape{4, 8}, 0)}) {
    Tables tables;
    tables.get(shape, tier, {});
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Board board =
          random_board(shape, Goal::blank_first, shape.cells() <= 12 ? 48 : 38, seed);
      const auto expected = solve(board, {Goal::blank_first, Backend::reference}).moves;
      ASSERT_EQ(solve(board, {Goal::blank_first, Backend::cpu, Algorithm::conflicts}).moves,
                expected);
      for (const InstructionSet set : supported_instruction_sets()) {
        detail::SearchState state;
        deepen(
            *detail::patterns::kernels_for(set).searcher_for(board, tables.held(shape)->heuristic),
            state, never);
        ASSERT_EQ(state.moves, expected) << write_rows(board);
      }
    }
  }
}

TEST(Sliding, AHardBoardHasTheSameMovesAtEveryThreadCountAndAPinnedNodeCount) {
  const Board board = random_board({4, 4}, Goal::blank_last, std::nullopt, 3);
  Tables tables;
  tables.get(board.shape(), 0, {});
  SolveOptions options;
  options.may_get_tables = false;
  Solution alone;
  with_threads(1, [&] { alone = solve({&board, 1}, options, tables)[0]; });
  EXPECT_EQ(alone.lower_bound, 53);
  EXPECT_EQ(alone.nodes, 195422U);
  for (const int threads : {2, 7}) {
    with_threads(threads, [&] {
      EXPECT_EQ(solve({&board, 1}, options, tables)[0].moves, alone.moves);
      EXPECT_EQ(solve(board, {Goal::blank_last, Backend::cpu, Algorithm::conflicts}).moves,
                alone.moves);
    });
  }
}

TEST(Sliding, TheFastSolverSolvesEveryShape) {
  for (int rows = 1; rows <= 7; ++rows) {
    for (int cols = 1; cols <= 7; ++cols) {
      for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const auto goal = static_cast<Goal>(seed % 2);
        const Board board = random_board({rows, cols}, goal, std::nullopt, seed);
        const Solution solution = solve(board, {goal, Backend::cpu, Algorithm::fast});
        ASSERT_TRUE(solution.moves);
        ASSERT_EQ(fault_in(board, goal, solution), std::nullopt) << write_rows(board);
        ASSERT_LE(solution.lower_bound, std::ssize(solution.moves.value_or("")));
      }
    }
  }
}

TEST(Sliding, ATimeLimitGivesALegalSolutionAndABoundButADeadlineThrows) {
  const Board board = random_board({6, 6}, Goal::blank_last, std::nullopt, 1);
  for (const Backend backend : {Backend::reference, Backend::cpu}) {
    const Solution solution = solve(board, {Goal::blank_last, backend, Algorithm::automatic, 0.02});
    EXPECT_FALSE(solution.is_optimal());
    EXPECT_GT(solution.lower_bound, 100);
    EXPECT_EQ(fault_in(board, Goal::blank_last, solution), std::nullopt);
    Control control;
    control.stop_after(0.02);
    EXPECT_THROW(std::ignore = solve(board, {Goal::blank_last, backend}, control), TimeLimitError);
  }
}

TEST(Sliding, TablesTakeNoneOfTheTimeThatABoardKeptForAGoodSolution) {
  const Shape shape{3, 7};
  const SolveOptions options{.seconds = 20};
  const Control control;
  detail::BoardSearch begun(options, control);
  detail::BoardSearch untouched(options, control);
  begun.solution.seconds = 18;
  const double spare = begun.seconds_spare(shape) + untouched.seconds_spare(shape);
  EXPECT_DOUBLE_EQ(spare, 1 + 19);
  begun.share_table_time(shape, 10, 2, spare);
  untouched.share_table_time(shape, 10, 2, spare);
  EXPECT_DOUBLE_EQ(begun.solution.table_seconds, 0.5);
  EXPECT_DOUBLE_EQ(untouched.solution.table_seconds, 9.5);
}

TEST(Sliding, WithoutMemoryForTablesItSearchesWithoutThem) {
  const Board board = random_board({4, 4}, Goal::blank_last, std::nullopt, 3);
  Control control;
  control.memory_limit = 1 << 20U;
  const Solution solution = solve(board, {}, control);
  EXPECT_EQ(solution.algorithm, Algorithm::conflicts);
  EXPECT_EQ(solution.lower_bound, 53);
  EXPECT_THROW(
      std::ignore = solve(board, {Goal::blank_last, Backend::cpu, Algorithm::patterns}, control),
      MemoryLimitError);
}

TEST(Sliding, GeneratedBoardsAreSpreadEvenlyOverTheSolvableOnes) {
  std::map<std::vector<Tile>, int> counts;
  for (std::uint64_t i = 0; i < 12'000; ++i)
    ++counts[random_board({2, 2}, Goal::blank_last, std::nullopt, 1, i).tiles()];
  EXPECT_EQ(counts.size(), 12U);
  for (const auto& [tiles, count] : counts) EXPECT_NEAR(count, 1000, 120);
}

}  // namespace
}  // namespace puzzlebench::sliding
