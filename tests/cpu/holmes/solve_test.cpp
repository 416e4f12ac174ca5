#include "cpu/holmes/solve.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <gmock/gmock.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/holmes/claims.hpp"
#include "cpu/holmes/formats.hpp"
#include "cpu/holmes/generate.hpp"
#include "kernels/random.hpp"
#include "tests/support/errors.hpp"

namespace puzzlebench::holmes {
namespace {

/// The rules alone. A position is the tile in each cell, or 0.
class Minimax {
 public:
  using Cells = std::vector<int>;

  static Cells cells_after(const Game& game, std::size_t moves) {
    Cells cells(game.size);
    for (std::size_t i = 0; i < moves; ++i) cells[game.moves[i].cell - 1] = game.moves[i].tile;
    return cells;
  }

  bool enola_wins(Cells cells) {
    const auto is_pair = [](int a, int b) { return a > 0 && b > 0 && std::abs(a - b) == 1; };
    if (std::ranges::adjacent_find(cells, is_pair) != cells.end()) return true;
    const auto empty = std::ranges::count(cells, 0);
    if (empty == 0) return false;
    if (const auto found = known_.find(cells); found != known_.end()) return found->second;
    const bool is_her_turn = (std::ssize(cells) - empty) % 2 == 0;
    bool mover_wins = false;
    for (int tile = 1; tile <= std::ssize(cells) && !mover_wins; ++tile) {
      if (std::ranges::count(cells, tile) > 0) continue;
      for (int& cell : cells) {
        if (cell != 0 || mover_wins) continue;
        cell = tile;
        mover_wins = enola_wins(cells) == is_her_turn;
        cell = 0;
      }
    }
    return known_[cells] = mover_wins == is_her_turn;
  }

  /// Checks the mistakes from move `first` on, and the better moves given for them.
  void expect_right(const Game& game, std::size_t first) {
    const Analysis analysis = solve(game, {Backend::cpu, /*explain=*/true});
    for (std::size_t number = first; number <= game.moves.size(); ++number) {
      const bool is_hers = number % 2 == 1;
      Cells cells = cells_after(game, number - 1);
      const bool is_mistake =
          enola_wins(cells) == is_hers && enola_wins(cells_after(game, number)) != is_hers;
      const auto found =
          std::ranges::find(analysis.mistakes, static_cast<int>(number), &Mistake::number);
      ASSERT_EQ(found != analysis.mistakes.end(), is_mistake)
          << number << '\n'
          << write_games({Form::comp305, {game}});
      if (!is_mistake) continue;
      const Move better = found->better.value_or(Move{});
      ASSERT_TRUE(cells.at(better.cell - 1) == 0 && std::ranges::count(cells, better.tile) == 0);
      cells[better.cell - 1] = better.tile;
      ASSERT_EQ(enola_wins(cells), is_hers) << number << '\n'
                                            << write_games({Form::comp305, {game}});
    }
  }

 private:
  std::map<Cells, bool> known_;
};

/// Visits each position once, by filling the cells from the left.
void check_every_position(Game& game, int first_cell, Minimax& minimax) {
  const bool expected = minimax.enola_wins(Minimax::cells_after(game, game.moves.size()));
  ASSERT_EQ(solve(game, {Backend::reference}).enola_wins, expected)
      << write_games({Form::comp305, {game}});
  ASSERT_EQ(solve(game, {Backend::cpu}).enola_wins, expected)
      << write_games({Form::comp305, {game}});
  for (int cell = first_cell; cell <= game.size && !testing::Test::HasFailure(); ++cell) {
    for (int tile = 1; tile <= game.size; ++tile) {
      if (std::ranges::count(game.moves, tile, &Move::tile) > 0) continue;
      game.moves.push_back({cell, tile});
      check_every_position(game, cell + 1, minimax);
      game.moves.pop_back();
    }
  }
}

std::vector<int> mistakes_in(const Game& game, Backend backend) {
  std::vector<int> numbers;
  for (const Mistake& mistake : solve(game, {backend}).mistakes) numbers.push_back(mistake.number);
  return numbers;
}

TEST(Holmes, BothBackEndsMatchMinimaxOnEveryPositionUpToSevenCells) {
  for (int size = 1; size <= 7; ++size) {
    Minimax minimax;
    Game game{size, {}};
    check_every_position(game, 1, minimax);
  }
}

TEST(Holmes, MistakesAndBetterMovesMatchMinimaxInSmallGames) {
  for (int size = 1; size <= 7; ++size) {
    Minimax minimax;
    for (std::uint64_t seed = 0; seed < 300; ++seed)
      minimax.expect_right(random_game(size, seed), 1);
  }
}

TEST(Holmes, MistakesAndBetterMovesMatchMinimaxInTheEndgamesOfLargerGames) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    const int size = 8 + static_cast<int>(seed % 37);
    Game game = hard_game(size, seed);
    for (int swaps = 0; swaps < 3; ++swaps) {
      std::swap(game.moves[size - 1 - random.below(8)].tile,
                game.moves[size - 1 - random.below(8)].tile);
      std::swap(game.moves[size - 1 - random.below(8)], game.moves[size - 1 - random.below(8)]);
    }
    Minimax().expect_right(game, seed % 50 == 0 ? size - 6 : size - 5);
    ASSERT_EQ(mistakes_in(game, Backend::cpu), mistakes_in(game, Backend::reference));
  }
}

TEST(Holmes, BothBackEndsAgreeOnLongAndUnfinishedGames) {
  Random random(2);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const int size = 20 + static_cast<int>(random.below(seed < 196 ? 150 : 1200));
    Game game = seed % 4 == 0 ? random_game(size, seed) : hard_game(size, seed);
    for (std::uint64_t swaps = random.below(size / 4); swaps > 0; --swaps)
      std::swap(game.moves[size - 1 - random.below(size / 3)],
                game.moves[size - 1 - random.below(size / 3)]);
    game.moves.resize(size - random.below(10));
    ASSERT_EQ(mistakes_in(game, Backend::cpu), mistakes_in(game, Backend::reference)) << seed;
  }
}

TEST(Holmes, AHardGameHasAMistakeInEveryTenMovesAtEveryThreadCount) {
  const Game game = hard_game(200'003, 1);
  std::vector<int> alone;
  with_threads(1, [&] { alone = mistakes_in(game, Backend::cpu); });
  EXPECT_NEAR(static_cast<double>(alone.size()), 20'000, 4);
  with_threads(5, [&] { EXPECT_EQ(mistakes_in(game, Backend::cpu), alone); });
}

TEST(Holmes, TheGameThatThePublishedSolverMisjudgesHasNoMistake) {
  const Input input = read_games(TextFile("", "1\n5\n2 1\n1 3\n5 2\n3 5\n4 4\n"));
  EXPECT_EQ(write_answer(input.form, 0, solve(input.games.at(0))), "Case #1: 0 0\n");
}

TEST(HolmesInput, BothFormsAreDetectedAndReadBack) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Input input{seed % 2 == 0 ? Form::comp305 : Form::codejam,
                {random_game(2 + static_cast<int>(seed % 7), seed)}};
    if (input.form == Form::comp305) input.games[0].moves.resize(seed % (input.games[0].size + 1));
    if (input.form == Form::codejam) input.games.resize(1 + (seed % 11), input.games[0]);
    ASSERT_EQ(write_games(read_games(TextFile("", write_games(input)))), write_games(input));
  }
  EXPECT_EQ(write_games(read_games(TextFile("", "A game\r\n3,\r\n2 # R\r\n\r\n3;1\r\n\t2\t2"))),
            "3\n2\n3 1\n2 2\n");
}

TEST(HolmesInput, AFaultIsNamedWithItsLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"4\n3\n1 1\n2 3\n1 4\n", "f:5: cell 1 is used twice"},
           {"4\n2\n1 3\n2 3\n", "f:4: tile 3 is used twice"},
           {"4\n2\n1 5\n2 3\n", "f:3: tile 5 is out of range"},
           {"4\n3\n1 1\n2 3\n", "f:4: too few moves: the game has 2 of its 3"},
           {"4\n1\n1 1\n2 3\n", "f:4: too many moves"},
           {"2\n1 1\n2 2\n", "f:2: the file lacks the N line"},
           {"2\n2\n1 1\n2 2\n3\n1 1\n", "f:6: too few moves"},
           {"4\n2\n1 1.5\n", "f:3: '1.5' is not a whole number"},
           {"99999999999\n0\n", "must be from 1 to 20000000"},
           {"", "there is no game"}})
    EXPECT_THAT(test::message_from([&] { return read_games(TextFile("f", text)); }),
                testing::HasSubstr(message));
}

}  // namespace
}  // namespace puzzlebench::holmes
