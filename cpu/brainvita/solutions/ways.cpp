// The solutions from a position are the sum of those from its children. Working back from the
// finishes through the reachable positions meets only those that win, which are few, and gives each
// its count.
#include "cpu/brainvita/solutions/ways.hpp"

#include <algorithm>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/solutions/tally.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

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

}  // namespace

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

std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, const Reached& reached,
                                 const Control& control) {
  return std::make_unique<TalliedWays>(
      puzzle, winning_levels(puzzle, reached, 1, 1, popcount(puzzle.start), control));
}

Count tally_solutions(const Puzzle& puzzle, const Reached& reached, const Control& control) {
  const Cells all = puzzle.board.all_cells();
  if (const int pegs = popcount(puzzle.start); !puzzle.ends_in_complement())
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

}  // namespace puzzlebench::brainvita::detail
