// Every method against the reference, and the reference against the rules alone, on random boards.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/enumerate.hpp"
#include "cpu/brainvita/generate.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::brainvita {
namespace {

int pick(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// Random shapes are hardly ever symmetric, so half the boards are cut from a symmetric frame
/// along one of its subgroups. Those may be in pieces or have gaps.
std::vector<Cells> random_orbits(const Board& frame, Random& random) {
  const std::vector<Symmetry> all = symmetries_of({frame, frame.all_cells(), std::nullopt});
  const Symmetry& first = all[random.below(all.size())];
  const Symmetry& second = all[random.below(all.size())];
  std::vector<Cells> orbits;
  for (Cells rest = frame.all_cells(); rest != 0; rest &= ~orbits.back()) {
    Cells orbit = bit(lowest_bit(rest));
    for (std::size_t i = 0; i < max_symmetries; ++i) orbit |= first(orbit) | second(orbit);
    orbits.push_back(orbit);
  }
  return orbits;
}

Puzzle symmetric_puzzle(int most_cells, Random& random) {
  const std::vector<std::pair<Lattice, std::string>> frames{
      {Lattice::square, "oooo\noooo\noooo\noooo"},
      {Lattice::square, "ooooo\nooooo\nooooo\nooooo\nooooo"},
      {Lattice::square, " oooo\noooooo\noooooo\n oooo"},
      {Lattice::square, "  ooo\n  ooo\nooooooo\nooooooo\nooooooo\n  ooo\n  ooo"},
      {Lattice::triangular, "ooo\noooo\nooooo\n oooo\n  ooo"},
      {Lattice::triangular, "o\noo\nooo\noooo\nooooo\noooooo"}};
  const auto& [lattice, rows] = frames[random.below(frames.size())];
  const Board frame = read_drawing(TextFile("", rows), lattice).board;
  std::vector<Cells> orbits = random_orbits(frame, random);
  Cells cells = frame.all_cells();
  while (orbits.size() > 1 && (popcount(cells) > most_cells || random.below(3) == 0)) {
    std::swap(orbits[random.below(orbits.size())], orbits.back());
    cells ^= orbits.back();
    orbits.pop_back();
  }
  Cells pegs = orbits[0];
  const std::size_t hole = random.below(orbits.size());
  for (std::size_t i = 1; i < orbits.size(); ++i)
    pegs |= i == hole || random.below(8) == 0 ? 0 : orbits[i];
  std::vector<Point> points;
  for (const int cell : SetBits(cells)) points.push_back(frame.points()[cell]);
  return {Board(lattice, points), gather_bits(pegs, cells), std::nullopt};
}

Puzzle shapeless_puzzle(int most_cells, Random& random) {
  const Board board =
      random_board(static_cast<Lattice>(pick(0, 1)), pick(1, most_cells), random.next());
  Cells pegs = board.all_cells();
  for (int holes = pick(0, 3); holes > 0 && popcount(pegs) > 1; --holes)
    pegs &= ~bit(static_cast<int>(random.below(board.size())));
  return {board, pegs, std::nullopt};
}

Puzzle random_puzzle(int most_cells) {
  Random random(static_cast<std::uint64_t>(pick(0, 1 << 30)));
  Puzzle puzzle =
      pick(0, 1) == 0 ? symmetric_puzzle(most_cells, random) : shapeless_puzzle(most_cells, random);
  const Cells holes = puzzle.board.all_cells() ^ puzzle.start;
  const int finish = pick(0, 3);
  if (finish == 0) puzzle.finish = pick(0, puzzle.board.size() - 1);
  if (finish == 1 && holes != 0) puzzle.finish = lowest_bit(holes);
  RC_LOG() << lattice_names[puzzle.board.lattice()] << ", finish " << puzzle.finish.value_or(-1)
           << '\n'
           << draw(puzzle.board, puzzle.start);
  return puzzle;
}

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
