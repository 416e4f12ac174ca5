#include "cpu/brainvita/core/peg_counts.hpp"

namespace puzzlebench::brainvita::detail {

PegCounts& PegCounts::operator+=(const PegCounts& other) {
  for (int pegs = 0; pegs <= max_cells; ++pegs) {
    positions[pegs] += other.positions[pegs];
    jumps[pegs] += other.jumps[pegs];
  }
  return *this;
}

Table table_of(const Puzzle& puzzle, std::optional<int> max_blanks, const PegCounts& reached,
               const PegCounts& winning) {
  Table table;
  for (int pegs = popcount(puzzle.start); pegs > 0 && reached.positions[pegs] != 0; --pegs) {
    const int blanks = puzzle.board.size() - pegs;
    if (max_blanks && blanks > *max_blanks) break;
    table.push_back({blanks, table.empty() ? 1 : reached.jumps[pegs + 1], reached.positions[pegs],
                     max_blanks ? std::nullopt : std::optional(winning.positions[pegs])});
  }
  return table;
}

}  // namespace puzzlebench::brainvita::detail
