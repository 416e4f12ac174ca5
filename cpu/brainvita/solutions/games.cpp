#include "cpu/brainvita/solutions/games.hpp"

#include "cpu/brainvita/frontier/counted_level.hpp"

namespace puzzlebench::brainvita::detail {

GameCounts count_every_game(const Puzzle& puzzle, const Control& control) {
  GameCounts counts;
  Stepper stepper(puzzle, /*forwards=*/true);
  stepper.on_dead_end = [&](std::span<const std::uint64_t> number) {
    counts.games += count_in(number);
  };
  CountedLevel level = CountedLevel::of({&puzzle.start, 1}, 1);
  for (int pegs = popcount(puzzle.start); level.size() > 0; --pegs) {
    counts.fewest_pegs = pegs;
    for (const Cells goal : puzzle.goals()) {
      if (const std::uint64_t* number = level.find(goal))
        counts.solutions += count_in({number, level.words()});
    }
    level = stepper.step(level, level.bytes(), control);
    control.report(1 - (static_cast<double>(pegs) / popcount(puzzle.start)));
  }
  return counts;
}

}  // namespace puzzlebench::brainvita::detail
