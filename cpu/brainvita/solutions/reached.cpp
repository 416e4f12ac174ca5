#include "cpu/brainvita/solutions/reached.hpp"

#include <algorithm>
#include <vector>

#include "cpu/brainvita/choice.hpp"
#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/sharded/stored_levels.hpp"
#include "cpu/brainvita/solutions/tally.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

class HashedLevels final : public Reached {
 public:
  void strike_others(std::span<Cells> positions) const override {
    if (positions.empty()) return;
    const Tally& level = by_pegs[popcount(positions[0])];
    for (const Cells position : positions) level.prefetch(position);
    for (Cells& position : positions) position = level.find(position) != nullptr ? position : 0;
  }

  [[nodiscard]] std::optional<Cells> least_with(int pegs,
                                                const Control& /*control*/) const override {
    std::optional<Cells> least;
    for (std::size_t slot = 0; slot < by_pegs[pegs].slots(); ++slot) {
      if (const Cells position = *by_pegs[pegs].entry(slot); position != 0)
        least = std::min(position, least.value_or(position));
    }
    return least;
  }

  [[nodiscard]] std::uint64_t bytes() const override { return bytes_in(by_pegs); }

  std::vector<Tally> by_pegs{max_cells + 1};
};

std::unique_ptr<Reached> reach_by_frontier(const Puzzle& puzzle, const Control& control) {
  auto reached = std::make_unique<HashedLevels>();
  std::vector<Tally>& levels = reached->by_pegs;
  int pegs = popcount(puzzle.start);
  levels[pegs] = Tally::of({&puzzle.start, 1}, 0);
  for (Stepper stepper(puzzle, /*forwards=*/true); pegs > 1 && levels[pegs].size() > 0; --pegs)
    levels[pegs - 1] = stepper.step(levels[pegs], reached->bytes(), control);
  return reached;
}

}  // namespace

std::unique_ptr<Reached> find_reached(const Puzzle& puzzle, Algorithm& algorithm,
                                      const Control& control) {
  std::unique_ptr<Reached> reached;
  algorithm = run_either(
      {puzzle, std::nullopt}, algorithm, control,
      [&](const Control& limits) { reached = reach_densely(puzzle, limits); },
      [&](const Control& limits) { reached = reach_by_frontier(puzzle, limits); });
  return reached;
}

std::unique_ptr<Reached> load_winning(const std::filesystem::path& store, const Control& control) {
  auto winning = std::make_unique<HashedLevels>();
  const StoredLevels stored(store);
  for (int pegs = 1; pegs <= popcount(stored.puzzle().start); ++pegs) {
    control.check_time();
    constexpr double bytes_per_position = 3 * sizeof(Cells);
    control.check_memory(static_cast<double>(winning->bytes()) +
                             (bytes_per_position * static_cast<double>(stored.count_winning(pegs))),
                         "the winning positions need at least");
    winning->by_pegs[pegs] = Tally::of(stored.winning(pegs), 0);
  }
  return winning;
}

Cells possible_finishes(const Puzzle& puzzle) {
  Subspace jump_sums;
  for (const Jump& jump : puzzle.board.jumps()) jump_sums.add(jump.cells());
  Cells finishes = 0;
  for (const int cell : SetBits(puzzle.finishes()))
    finishes |= jump_sums.contains(puzzle.start ^ bit(cell)) ? bit(cell) : 0;
  return finishes;
}

}  // namespace puzzlebench::brainvita::detail
