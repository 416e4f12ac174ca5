#include "cpu/brainvita/solutions/ways.hpp"

#include <algorithm>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/solutions/tally.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// The winning positions by number of pegs, with numbers of `words` words to begin with. It stops
/// at `most_pegs`, and keeps the levels from `fewest_kept` on.
std::vector<Tally> winning_levels(const Puzzle& puzzle, const Reached& reached, std::size_t words,
                                  int fewest_kept, int most_pegs, const Control& control) {
  const Canonicaliser canonical(puzzle);
  std::vector<Cells> finishes;
  for (const int cell : SetBits(possible_finishes(puzzle))) {
    if (const Cells won = canonical(bit(cell)).position; reached.contains(won))
      finishes.push_back(won);
  }
  std::vector<Tally> levels(max_cells + 1);
  levels[1] = Tally::of(finishes, words);
  Stepper stepper(puzzle, /*forwards=*/false);
  stepper.within = &reached;
  for (int pegs = 1; pegs < most_pegs && !finishes.empty(); ++pegs) {
    levels[pegs + 1] = stepper.step(levels[pegs], reached.bytes() + bytes_in(levels), control);
    if (pegs < fewest_kept) levels[pegs] = {};
    control.report(static_cast<double>(pegs) / most_pegs);
  }
  return levels;
}

class TalliedWays final : public Ways {
 public:
  TalliedWays(const Puzzle& puzzle, std::vector<Tally> levels)
      : canonical_(puzzle), levels_(std::move(levels)) {}

  [[nodiscard]] Count from(Cells position) const override {
    const Canonical form = canonical_(position);
    const Tally& level = levels_[popcount(position)];
    const std::uint64_t* number = level.find(form.position);
    return number == nullptr ? 0 : count_in({number, level.words()}) / form.images;
  }
  [[nodiscard]] bool wins(Cells position) const override {
    return levels_[popcount(position)].find(canonical_(position).position) != nullptr;
  }

 private:
  Canonicaliser canonical_;
  std::vector<Tally> levels_;
};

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

std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, const Reached& reached,
                                 const Control& control) {
  return std::make_unique<TalliedWays>(
      puzzle, winning_levels(puzzle, reached, 1, 1, popcount(puzzle.start), control));
}

Count tally_solutions(const Puzzle& puzzle, const Reached& reached, const Control& control) {
  const Cells all = puzzle.board.all_cells();
  if (const int pegs = popcount(puzzle.start);
      !puzzle.finish || (puzzle.start ^ all) != bit(*puzzle.finish))
    return TalliedWays(puzzle, winning_levels(puzzle, reached, 1, pegs, pegs, control))
        .from(puzzle.start);

  // This game ends in its start's complement. So the ways to a position are the ways from its
  // complement, played backwards, and half of the levels are enough.
  const int half = puzzle.board.size() / 2;
  const int rest = puzzle.board.size() - half;
  const std::vector<Tally> levels = winning_levels(puzzle, reached, 1, half, rest, control);
  const Canonicaliser canonical(puzzle);
  const auto add_products = [&](const tbb::blocked_range<std::size_t>& slots, Count sum) {
    control.check_time();
    for (std::size_t slot = slots.begin(); slot < slots.end(); ++slot) {
      const std::uint64_t* entry = levels[half].entry(slot);
      if (*entry == 0) continue;
      const Canonical other = canonical(*entry ^ all);
      if (const std::uint64_t* number = levels[rest].find(other.position))
        sum += count_in({entry + 1, levels[half].words()}) *
               (count_in({number, levels[rest].words()}) / other.images);
    }
    return sum;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, levels[half].slots()), Count(0),
                              add_products, std::plus<>());
}

GameCounts tally_games(const Puzzle& puzzle, const Control& control) {
  GameCounts counts;
  Stepper stepper(puzzle, /*forwards=*/true);
  stepper.on_dead_end = [&](std::span<const std::uint64_t> number) {
    counts.games += count_in(number);
  };
  Tally level = Tally::of({&puzzle.start, 1}, 1);
  for (int pegs = popcount(puzzle.start); level.size() > 0; --pegs) {
    counts.fewest_pegs = pegs;
    for (const int cell : SetBits(pegs == 1 ? puzzle.finishes() : 0)) {
      if (const std::uint64_t* number = level.find(bit(cell)))
        counts.solutions += count_in({number, level.words()});
    }
    level = stepper.step(level, level.bytes(), control);
    control.report(1 - (static_cast<double>(pegs) / popcount(puzzle.start)));
  }
  return counts;
}

std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, const Reached& reached,
                                       const Control& control) {
  return MoveCounter(puzzle, reached, control).play();
}

}  // namespace puzzlebench::brainvita::detail
