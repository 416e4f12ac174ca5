// Resource counts, catalogues of pairs, and finishes that are drawn.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "cpu/brainvita/formats/setup.hpp"
#include "cpu/brainvita/pairs.hpp"
#include "cpu/brainvita/solutions.hpp"
#include "cpu/brainvita/solutions/resource_counts.hpp"
#include "cpu/brainvita/verify.hpp"
#include "kernels/random.hpp"
#include "tests/support/brainvita_boards.hpp"
#include "tests/support/errors.hpp"

namespace puzzlebench::brainvita {
namespace {

Puzzle english_finishing(const std::string& finish) {
  return make_puzzle({{}, "english", {}, {}, finish});
}

TEST(ResourceCounts, AreTrustedOnlyIfNoJumpAddsWeight) {
  const Board row(Lattice::square, {{0, 0}, {0, 1}, {0, 2}});
  const std::vector<Cells> goals{0b100};
  EXPECT_TRUE(detail::ResourceCount::checked(row, {2, 3, 5}, goals));
  EXPECT_FALSE(detail::ResourceCount::checked(row, {2, 3, 6}, goals));
  EXPECT_FALSE(detail::ResourceCount::checked(row, {2, -1, 2}, goals));
}

TEST(ResourceCounts, ShowThatAnArmyCannotGoFurtherThanItsWeightAllows) {
  const Board row(Lattice::square, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}});
  EXPECT_FALSE(detail::ResourceCount::against(row, 0b000011, std::vector<Cells>{0b000100}));
  EXPECT_TRUE(detail::ResourceCount::against(row, 0b000011, std::vector<Cells>{0b100000}));
}

RC_GTEST_PROP(RandomResourceCounts, StrikeNoPositionOfASolutionInEitherDirection, ()) {
  const Puzzle puzzle = random_puzzle(40);
  Random random(pick(0, 1000));
  std::vector<Cells> path{puzzle.start};
  std::vector<Cells> sample;
  for (int i = 0; i < 2000 && !puzzle.board.jumps().empty(); ++i) {
    const Jump& jump = puzzle.board.jumps()[random.below(puzzle.board.jumps().size())];
    if (jump.is_legal(path.back())) path.push_back(path.back() ^ jump.cells());
    if (i < 6) sample.push_back((random.next() & puzzle.board.all_cells()) | 1U);
  }
  const bool forwards = pick(0, 1) == 0;
  detail::ResourceSieve sieve(puzzle.board, {forwards ? path.back() : path[0]},
                              forwards ? 0 : puzzle.board.all_cells());
  sieve.learn_from(sample);
  std::vector<Cells> kept = path;
  sieve.strike(kept);
  RC_ASSERT(kept == path);
}

TEST(ResourceCounts, StrikeMostSparsePositionsOfTheEnglishGame) {
  const Puzzle puzzle = english_to_centre();
  Random random(1);
  std::vector<Cells> positions(600);
  for (Cells& position : positions)
    position = (random.next() & random.next() & puzzle.board.all_cells()) | 1U;
  detail::ResourceSieve sieve(puzzle.board, puzzle.goals(), 0);
  sieve.learn_from({positions.begin(), positions.begin() + 300});
  sieve.strike(positions);
  EXPECT_GT(std::count(positions.begin() + 300, positions.end(), 0), 150);
}

TEST(Pairs, AreThoseOfBellsCatalogues) {
  for (const auto& [name, all, solvable] :
       {std::tuple("english", 21, 21), std::tuple("triangle15", 17, 12),
        std::tuple("triangle21", 29, 29)}) {
    const std::vector<Pair> pairs = solve_pairs(named_puzzle(name).board);
    EXPECT_EQ(std::ssize(pairs), all);
    EXPECT_EQ(std::ranges::count_if(pairs, &Pair::solvable), solvable);
  }
  for (const auto& [name, fewest] :
       {std::pair("triangle10", 5), std::pair("triangle15", 9), std::pair("triangle21", 9)}) {
    int least = max_cells;
    for (const Pair& pair : solve_pairs(named_puzzle(name).board, {.fewest_moves = true}))
      least = std::min(least, pair.moves.value_or(least));
    EXPECT_EQ(least, fewest);
  }
}

RC_GTEST_PROP(RandomPairs, EqualTheReference, ()) {
  const Board board = random_puzzle(13).board;
  const bool fewest_moves = pick(0, 1) == 1;
  RC_ASSERT(solve_pairs(board, {Backend::cpu, static_cast<Algorithm>(pick(0, 2)), fewest_moves}) ==
            solve_pairs(board, {Backend::reference, Algorithm::automatic, fewest_moves}));
}

TEST(DrawnFinish, IsLeftByASolutionAndByNoOtherGame) {
  const Puzzle puzzle = english_finishing("  .../  .o./..ooo../...o.../...o.../  .../  ...");
  EXPECT_EQ(puzzle.pegs_at_end(), 6);
  EXPECT_EQ(english_finishing(spell_finish(puzzle)), puzzle);
  const Game game = solve(puzzle);
  ASSERT_TRUE(game.solvable);
  EXPECT_EQ(game.pegs_left, 6);
  EXPECT_EQ(replay(puzzle, answer_of(puzzle.board, game)).fault, std::nullopt);
  Puzzle other = puzzle;
  other.pattern <<= 1U;
  EXPECT_THAT(replay(other, answer_of(puzzle.board, game)).fault.value_or(""),
              testing::HasSubstr("not those of the finish"));
}

TEST(DrawnFinish, NearTheStartIsCountedWithoutSweepingTheBoard) {
  const Totals totals =
      count(english_finishing("  ooo/  o.o/o..oooo/ooooooo/ooooooo/  ooo/  ooo"), false);
  EXPECT_EQ(totals.solutions, "1");
  EXPECT_EQ(totals.algorithm, Algorithm::frontier);
}

TEST(DrawnFinish, KeepsItsSymbolsBesideAStoredBoard) {
  const Puzzle stored = make_puzzle({TextFile("board", "oo.oo."), {}, {}, {}, {}});
  brainvita::Setup setup;
  setup.symbols = "P_";
  setup.finish_drawing = TextFile("finish", "__P__P");
  EXPECT_EQ(make_puzzle_beside(setup, stored),
            (Puzzle{stored.board, stored.start, std::nullopt, 0b100100}));
}

TEST(DrawnFinish, OfOnePegIsThatCellAndOfAnotherBoardIsRefused) {
  EXPECT_EQ(english_finishing("  .../  .../......./...o.../......./  .../  ..."),
            english_to_centre());
  EXPECT_THAT(test::message_from([] { return english_finishing(".o./ooo"); }),
              testing::HasSubstr("the same board"));
  EXPECT_THAT(test::message_from([] { return english_finishing("cross.txt"); }),
              testing::HasSubstr("a file that exists"));
}

}  // namespace
}  // namespace puzzlebench::brainvita
