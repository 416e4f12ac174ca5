// A move is a run of jumps by one peg. The fewest moves from each winning position follow from
// those of its children, so they are filled in from one peg upwards. A game then follows the
// cheapest jumps from the start.
#include "cpu/brainvita/solutions/fewest_moves.hpp"

#include <algorithm>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/solutions/ways.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// Each winning position gets two words: the fewest moves that it needs, and the pegs with which
/// such a game can begin. A jump costs a move unless it lands on one of those: going on with any
/// other peg is no better than beginning a new move.
class MoveCounter {
 public:
  MoveCounter(const Puzzle& puzzle, const Reached& reached, const Control& control)
      : puzzle_(puzzle), canonical_(puzzle), levels_(max_cells + 1) {
    const std::vector<Tally> winning =
        winning_levels(puzzle, reached, 0, 1, popcount(puzzle.start), control);
    control.check_memory(static_cast<double>(reached.bytes() + (4 * bytes_in(winning))),
                         "counting the moves needs");
    for (int pegs = 1; pegs <= popcount(puzzle.start); ++pegs) {
      levels_[pegs] = Tally(winning[pegs].slots(), 2);
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, winning[pegs].slots()),
                        [&](const auto& slots) {
                          control.check_time();
                          for (std::size_t slot = slots.begin(); slot < slots.end(); ++slot)
                            fill(levels_[pegs].entry(slot), *winning[pegs].entry(slot));
                        });
    }
  }

  [[nodiscard]] std::vector<Jump> play() const {
    std::vector<Jump> jumps;
    for (Cells position = puzzle_.start; popcount(position) > 1; position ^= jumps.back().cells()) {
      const auto cost = [&](const Jump& jump) {
        const bool goes_on = !jumps.empty() && jumps.back().to == jump.from;
        return std::pair(moves_with(position, jump) - (goes_on ? 1 : 0), jump);
      };
      jumps.push_back(std::ranges::min(puzzle_.board.jumps(), {}, cost));
    }
    return jumps;
  }

 private:
  static constexpr std::uint64_t never = 2 * max_cells;

  /// The fewest moves in a game that begins with `jump`.
  [[nodiscard]] std::uint64_t moves_with(Cells position, const Jump& jump) const {
    if (!jump.is_legal(position)) return never;
    const Canonical after = canonical_(position ^ jump.cells());
    const std::uint64_t* best = levels_[popcount(position) - 1].find(after.position);
    if (best == nullptr) return never;
    return best[0] +
           (has_bit(best[1], canonical_.symmetries()[after.symmetry].target[jump.to]) ? 0 : 1);
  }

  void fill(std::uint64_t* entry, Cells position) const {
    entry[0] = position;
    if (popcount(position) <= 1) return;
    entry[1] = never;
    for (const Jump& jump : puzzle_.board.jumps()) {
      const std::uint64_t moves = moves_with(position, jump);
      if (moves < entry[1]) entry[2] = 0;
      entry[1] = std::min(entry[1], moves);
      if (moves == entry[1]) entry[2] |= bit(jump.from);
    }
  }

  const Puzzle& puzzle_;
  Canonicaliser canonical_;
  std::vector<Tally> levels_;
};

}  // namespace

std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, const Reached& reached,
                                       const Control& control) {
  return MoveCounter(puzzle, reached, control).play();
}

}  // namespace puzzlebench::brainvita::detail
