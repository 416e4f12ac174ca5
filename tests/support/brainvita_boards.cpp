#include "tests/support/brainvita_boards.hpp"

#include <utility>
#include <vector>

#include <rapidcheck.h>

#include "cpu/brainvita/core/symmetry.hpp"
#include "cpu/brainvita/formats/drawing.hpp"
#include "cpu/brainvita/formats/setup.hpp"
#include "cpu/brainvita/generate.hpp"
#include "kernels/random.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::brainvita {
namespace {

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

/// A position some random jumps after the start.
Cells played_on(const Puzzle& puzzle, Random& random) {
  Cells position = puzzle.start;
  const std::vector<Jump>& jumps = puzzle.board.jumps();
  for (std::uint64_t tries = random.below((4 * jumps.size()) + 1); tries > 0; --tries) {
    const Jump& jump = jumps[random.below(jumps.size())];
    if (jump.is_legal(position)) position ^= jump.cells();
  }
  return position;
}

}  // namespace

int pick(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Puzzle random_puzzle(int most_cells) {
  Random random(static_cast<std::uint64_t>(pick(0, 1 << 30)));
  Puzzle puzzle =
      pick(0, 1) == 0 ? symmetric_puzzle(most_cells, random) : shapeless_puzzle(most_cells, random);
  const Cells holes = puzzle.board.all_cells() ^ puzzle.start;
  const int finish = pick(0, 5);
  if (finish == 0) puzzle.finish = pick(0, puzzle.board.size() - 1);
  if (finish == 1 && holes != 0) puzzle.finish = lowest_bit(holes);
  if (finish == 2) puzzle.pattern = played_on(puzzle, random);
  if (finish == 3) puzzle.pattern = pick(0, 1) == 0 ? holes : played_on(puzzle, random) >> 1U;
  if (popcount(puzzle.pattern) < 2) puzzle.pattern = 0;
  RC_LOG() << lattice_names[puzzle.board.lattice()] << ", finish " << spell_finish(puzzle) << '\n'
           << draw(puzzle.board, puzzle.start);
  return puzzle;
}

std::string known_file(const std::string& name) {
  return test::read_file(test::source_path("datasets/brainvita/" + name));
}

Puzzle known_puzzle(const std::string& name) {
  return read_drawing(TextFile(name, known_file(name + ".txt")),
                      name == "tri15" ? Lattice::triangular : Lattice::square);
}

Puzzle english_to_centre() {
  Puzzle puzzle = named_puzzle("english");
  puzzle.finish = puzzle.board.cell_at({3, 3});
  return puzzle;
}

}  // namespace puzzlebench::brainvita
