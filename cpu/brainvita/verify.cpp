#include "cpu/brainvita/verify.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace puzzlebench::brainvita {
namespace {

using Spot = std::pair<std::int64_t, std::int64_t>;
using PegsBySpot = std::map<Spot, bool>;

/// Plays the jump, or says why it cannot be played.
const char* play_jump(PegsBySpot& pegs, Lattice lattice, const Coordinates& jump) {
  const auto from = pegs.find({jump[0], jump[1]});
  const auto to = pegs.find({jump[2], jump[3]});
  if (from == pegs.end() || to == pegs.end()) return "it leaves the board";
  const std::int64_t down = jump[2] - jump[0];
  const std::int64_t right = jump[3] - jump[1];
  const bool is_straight =
      down == 0 || right == 0 || (lattice == Lattice::triangular && down == right);
  const auto over = pegs.find({jump[0] + (down / 2), jump[1] + (right / 2)});
  if (!is_straight || std::max(std::abs(down), std::abs(right)) != 2 || over == pegs.end())
    return "it does not run over one cell along a line";
  if (!from->second) return "there is no peg to move";
  if (!over->second) return "there is no peg to jump over";
  if (to->second) return "it lands on a peg";
  from->second = over->second = false;
  to->second = true;
  return nullptr;
}

}  // namespace

Replay replay(const Puzzle& puzzle, const Answer& answer) {
  const std::vector<Point>& points = puzzle.board.points();
  PegsBySpot pegs;
  for (int cell = 0; cell < puzzle.board.size(); ++cell)
    pegs[{points[cell].row, points[cell].col}] = has_bit(puzzle.start, cell);

  Replay found{std::nullopt, popcount(puzzle.start), 0};
  for (std::size_t i = 0; i < answer.jumps.size(); ++i) {
    const Coordinates& jump = answer.jumps[i];
    if (const char* fault = play_jump(pegs, puzzle.board.lattice(), jump))
      return {fmt::format("jump {} ({}) is illegal: {}", i + 1, fmt::join(jump, " "), fault)};
    --found.pegs_left;
    found.moves +=
        i > 0 && Spot(answer.jumps[i - 1][2], answer.jumps[i - 1][3]) == Spot(jump[0], jump[1]) ? 0
                                                                                                : 1;
  }

  bool is_won = found.pegs_left == puzzle.pegs_at_end();
  for (const int cell : SetBits(puzzle.board.all_cells() & ~puzzle.finishes()))
    is_won = is_won && !pegs[{points[cell].row, points[cell].col}];
  if (answer.solvable && found.pegs_left != puzzle.pegs_at_end()) {
    found.fault = fmt::format("legal, but no solution: {} {} left", found.pegs_left,
                              found.pegs_left == 1 ? "peg is" : "pegs are");
  } else if (answer.solvable && !is_won) {
    found.fault = puzzle.pattern == 0 ? "legal, but the last peg is not on the finish"
                                      : "legal, but the last pegs are not those of the finish";
  } else if (!answer.solvable && is_won) {
    found.fault = "it says that there is no solution, and gives one";
  } else if (!answer.solvable && answer.jumps.empty()) {
    found.pegs_left = static_cast<int>(
        std::clamp<std::int64_t>(answer.pegs_left.value_or(found.pegs_left), 0, max_cells + 1));
  } else if (answer.pegs_left.value_or(found.pegs_left) != found.pegs_left ||
             answer.moves.value_or(found.moves) != found.moves) {
    found.fault = fmt::format("legal, but not what it says: the pegs left are {}, and the moves {}",
                              found.pegs_left, found.moves);
  }
  return found;
}

}  // namespace puzzlebench::brainvita
