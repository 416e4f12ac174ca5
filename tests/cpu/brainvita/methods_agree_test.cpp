// Every method against the reference, and the reference against the rules alone, on random boards.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/enumerate.hpp"
#include "cpu/brainvita/formats/drawing.hpp"
#include "cpu/brainvita/generate.hpp"
#include "tests/support/brainvita_boards.hpp"

namespace puzzlebench::brainvita {
namespace {

std::string table_by(const Puzzle& puzzle, Backend backend, Algorithm algorithm,
                     std::optional<int> max_blanks = {}) {
  return to_csv(enumerate(puzzle, {backend, algorithm, max_blanks}).table);
}

/// Plays every game, with no use of symmetry until the positions are counted.
class BruteForce {
 public:
  explicit BruteForce(const Puzzle& puzzle) : puzzle_(puzzle) { wins(puzzle.start); }

  [[nodiscard]] Table table() const {
    const std::vector<Symmetry> symmetries = symmetries_of(puzzle_);
    std::map<int, Level> levels;
    levels[puzzle_.blanks_at_start()].total = 1;
    for (const auto& [position, winning] : known_) {
      const Cells pegs = position;
      if (std::ranges::any_of(symmetries,
                              [&](const Symmetry& symmetry) { return symmetry(pegs) < pegs; }))
        continue;
      const int blanks = puzzle_.board.size() - popcount(pegs);
      Level& level = levels[blanks];
      level = {blanks, level.total, level.unique + 1,
               level.winning.value_or(0) + (winning ? 1 : 0)};
      for (const Jump& jump : puzzle_.board.jumps()) {
        if (jump.is_legal(pegs)) ++levels[blanks + 1].total;
      }
    }
    Table table;
    for (const auto& [blanks, level] : levels) table.push_back(level);
    return table;
  }

 private:
  bool wins(Cells position) {
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
    bool winning = puzzle_.is_won(position);
    for (const Jump& jump : puzzle_.board.jumps()) {
      if (jump.is_legal(position) && wins(position ^ jump.cells())) winning = true;
    }
    return known_[position] = winning;
  }

  const Puzzle& puzzle_;
  std::map<Cells, bool> known_;
};

RC_GTEST_PROP(RandomBoards, TheReferenceFollowsTheRules, ()) {
  const Puzzle puzzle = random_puzzle(14);
  RC_ASSERT(table_by(puzzle, Backend::reference, Algorithm::automatic) ==
            to_csv(BruteForce(puzzle).table()));
}

RC_GTEST_PROP(RandomBoards, TheDenseSweepEqualsTheReferenceOnEveryInstructionSet, ()) {
  const Puzzle puzzle = random_puzzle(21);
  const std::string expected = table_by(puzzle, Backend::reference, Algorithm::automatic);
  for (const InstructionSet set : supported_instruction_sets()) {
    RC_ASSERT(to_csv(detail::enumerate_densely(puzzle, std::nullopt, {}, set)) == expected);
  }
}

RC_GTEST_PROP(RandomBoards, TheFrontierEqualsTheReference, ()) {
  const Puzzle puzzle = random_puzzle(21);
  RC_ASSERT(table_by(puzzle, Backend::cpu, Algorithm::frontier) ==
            table_by(puzzle, Backend::reference, Algorithm::automatic));
}

RC_GTEST_PROP(RandomBoards, FirstLevelsAgreeOnUpTo64Cells, ()) {
  const Puzzle puzzle = random_puzzle(max_cells);
  const int max_blanks = puzzle.blanks_at_start() + pick(0, 3);
  RC_ASSERT(table_by(puzzle, Backend::cpu, Algorithm::automatic, max_blanks) ==
            table_by(puzzle, Backend::reference, Algorithm::automatic, max_blanks));
}

RC_GTEST_PROP(RandomBoards, AGeneratedBoardIsReadBackFromItsDrawing, ()) {
  const auto lattice = static_cast<Lattice>(pick(0, 1));
  const Board board = random_board(lattice, pick(1, max_cells), pick(0, 1 << 30));
  const Puzzle read = read_drawing(TextFile("", draw(board, board.all_cells())), lattice);
  RC_ASSERT(read.board.points() == board.points());
}

}  // namespace
}  // namespace puzzlebench::brainvita
