#include "cpu/brainvita/solutions/meeting.hpp"

#include <utility>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include "cpu/brainvita/core/canonical.hpp"
#include "cpu/brainvita/solutions/reached.hpp"
#include "cpu/brainvita/solutions/resource_counts.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// The canonical form of each possible goal, so that one with several images is there as often.
std::vector<Cells> canonical_goals(const Puzzle& puzzle) {
  const Canonicaliser canonical(puzzle);
  std::vector<Cells> goals = possible_goals(puzzle);
  for (Cells& goal : goals) goal = canonical(goal).position;
  return goals;
}

class Front {
 public:
  Front(const Puzzle& puzzle, bool forwards, std::size_t words, const Control& control)
      : level(CountedLevel::of(forwards ? std::vector{puzzle.start} : canonical_goals(puzzle),
                               words)),
        pegs(forwards ? popcount(puzzle.start) : puzzle.pegs_at_end()),
        forwards_(forwards),
        stepper_(puzzle, forwards, control.instruction_set),
        sieve_(puzzle.board, forwards ? possible_goals(puzzle) : std::vector{puzzle.start},
               forwards ? 0 : puzzle.board.all_cells()) {}

  /// Returns the level that it leaves.
  CountedLevel advance(std::uint64_t held_bytes, const Control& control) {
    // A smaller level is expanded sooner than its counts are derived.
    constexpr std::size_t least_worth_learning = 50'000;
    if (level.size() >= least_worth_learning) sieve_.learn_from(stepper_.some_neighbours(level));
    pegs += forwards_ ? -1 : 1;
    const auto sift = [this](std::span<Cells> positions) { sieve_.strike(positions); };
    return std::exchange(level, stepper_.step(level, held_bytes + level.bytes(), control, sift));
  }

  CountedLevel level;
  int pegs;

 private:
  bool forwards_;
  Stepper stepper_;
  ResourceSieve sieve_;
};

/// Sums the products of each position's number in `before` and of its number in `after`, where it
/// is looked up with the cells of `flip` flipped.
Count ways_across(const Puzzle& puzzle, const CountedLevel& before, const CountedLevel& after,
                  Cells flip, const Control& control) {
  const Canonicaliser canonical(puzzle);
  const auto add_products = [&](const tbb::blocked_range<std::size_t>& slots, Count sum) {
    control.check_time();
    for (std::size_t slot = slots.begin(); slot < slots.end(); ++slot) {
      const std::uint64_t* entry = before.entry(slot);
      if (*entry == 0) continue;
      const Canonical other = canonical(*entry ^ flip);
      if (const std::uint64_t* number = after.find(other.position))
        sum += count_in({entry + 1, before.words()}) *
               (count_in({number, after.words()}) / other.images);
    }
    return sum;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, before.slots()), Count(0),
                              add_products, std::plus<>());
}

/// Brings the fronts to one level, and puts those that they leave in `kept` if that is given.
void meet(Front& ahead, Front& behind, Levels* kept, const Control& control) {
  for (const double gap = ahead.pegs - behind.pegs; ahead.pegs > behind.pegs;) {
    const bool goes_ahead = ahead.level.size() <= behind.level.size();
    Front& front = goes_ahead ? ahead : behind;
    const int pegs = front.pegs;
    CountedLevel left = front.advance(
        (goes_ahead ? behind : ahead).level.bytes() + (kept != nullptr ? bytes_in(*kept) : 0),
        control);
    if (kept != nullptr) (*kept)[pegs] = std::move(left);
    control.report(1 - ((ahead.pegs - behind.pegs) / gap));
  }
}

Stepper::Sift within(const CountedLevel& members) {
  return [&members](std::span<Cells> positions) { members.strike_others(positions); };
}

}  // namespace

Count count_by_meeting(const Puzzle& puzzle, const Control& control) {
  Front ahead(puzzle, /*forwards=*/true, 1, control);
  if (!puzzle.ends_in_complement()) {
    Front behind(puzzle, /*forwards=*/false, 1, control);
    meet(ahead, behind, nullptr, control);
    return ways_across(puzzle, ahead.level, behind.level, 0, control);
  }
  // The ways from a position are then the ways to its complement, so one front serves for both.
  const int cells = puzzle.board.size();
  for (const double gap = ahead.pegs - (cells / 2.0); 2 * ahead.pegs > cells + 1;) {
    ahead.advance(0, control);
    control.report((popcount(puzzle.start) - ahead.pegs) / gap);
  }
  const Cells all = puzzle.board.all_cells();
  if (cells % 2 == 0) return ways_across(puzzle, ahead.level, ahead.level, all, control);
  const CountedLevel fuller = ahead.advance(0, control);
  return ways_across(puzzle, fuller, ahead.level, all, control);
}

Levels candidates_by_meeting(const Puzzle& puzzle, const Control& control) {
  Levels levels(max_cells + 1);
  Front ahead(puzzle, /*forwards=*/true, 0, control);
  Front behind(puzzle, /*forwards=*/false, 0, control);
  meet(ahead, behind, &levels, control);
  levels[ahead.pegs] = std::move(ahead.level);
  behind.level = {};
  // Below the meeting, the positions that the start cannot reach are dropped.
  Stepper stepper(puzzle, /*forwards=*/true, control.instruction_set);
  for (int pegs = ahead.pegs; pegs > puzzle.pegs_at_end(); --pegs)
    levels[pegs - 1] =
        stepper.step(levels[pegs], bytes_in(levels), control, within(levels[pegs - 1]));
  return levels;
}

Levels winning_levels(const Puzzle& puzzle, Levels candidates, std::size_t words,
                      const Control& control) {
  Levels levels = std::move(candidates);
  std::vector<Cells> goals = canonical_goals(puzzle);
  levels[puzzle.pegs_at_end()].strike_others(goals);
  std::erase(goals, 0);
  levels[puzzle.pegs_at_end()] = CountedLevel::of(goals, words);
  Stepper stepper(puzzle, /*forwards=*/false, control.instruction_set);
  for (int pegs = puzzle.pegs_at_end(), most = popcount(puzzle.start); pegs < most; ++pegs) {
    levels[pegs + 1] =
        stepper.step(levels[pegs], bytes_in(levels), control, within(levels[pegs + 1]));
    control.report(static_cast<double>(pegs) / most);
  }
  return levels;
}

}  // namespace puzzlebench::brainvita::detail
