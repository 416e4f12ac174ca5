#include "cpu/brainvita/on_device.hpp"

#include <algorithm>
#include <vector>

#include "cpu/brainvita/dense/census.hpp"
#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/dense/device_tables.hpp"

namespace puzzlebench::brainvita::detail {

Table frontier_on_device(Device& device, const Puzzle& puzzle, std::optional<int> max_blanks,
                         double likely_positions, const Control& control) {
  const int last = std::min(max_blanks.value_or(max_cells), puzzle.board.size() - 1);
  if (last < puzzle.blanks_at_start()) return {};
  const device::FrontierTask task{.geometry = geometry_of(puzzle.board, symmetries_of(puzzle)),
                                  .start = puzzle.start,
                                  .finishes = puzzle.finishes(),
                                  .most_jumps = last - puzzle.blanks_at_start(),
                                  .counts_winning = !max_blanks,
                                  .likely_positions = likely_positions,
                                  .pegs_at_end = puzzle.pegs_at_end()};
  Table table;
  for (const device::LevelCounts& level : device.run(control, "the frontier", task)) {
    table.push_back({puzzle.blanks_at_start() + static_cast<int>(table.size()), level.jumps,
                     level.unique, max_blanks ? std::nullopt : std::optional(level.winning)});
  }
  return table;
}

Table dense_on_device(Device& device, const Puzzle& puzzle, std::optional<int> max_blanks,
                      const Control& control) {
  const std::vector<Symmetry> symmetries = symmetries_of(puzzle);
  const Layout layout = choose_layout(puzzle.board, symmetries);
  check_addressable(layout);
  std::vector<device::LevelCounts> by_pegs;
  device.with_context(control, "the dense sweep",
                      [&](device::Context& context, const device::Call& call) {
                        // Planning for a bitmap that cannot be had might itself take gigabytes.
                        context.check_room(device_bitmap_bytes(layout), call);
                        const Plan plan(puzzle, symmetries, layout);
                        by_pegs = context.run(make_device_tables(plan, !max_blanks), call);
                      });
  // Each sweep reads and writes the bitmap, counting as it goes. The first writes every block
  // before any is read, so nothing clears it. The second runs only if a finish was reached.
  const bool sweeps_back = !max_blanks && by_pegs[puzzle.pegs_at_end()].unique != 0;
  add_bitmap_traffic(layout, sweeps_back ? 4 : 2, control);
  PegCounts reached;
  PegCounts winning;
  for (std::size_t pegs = 0; pegs < std::min(by_pegs.size(), reached.positions.size()); ++pegs) {
    reached.positions[pegs] = by_pegs[pegs].unique;
    reached.jumps[pegs] = by_pegs[pegs].jumps;
    winning.positions[pegs] = by_pegs[pegs].winning;
  }
  return table_of(puzzle, max_blanks, reached, winning);
}

}  // namespace puzzlebench::brainvita::detail
