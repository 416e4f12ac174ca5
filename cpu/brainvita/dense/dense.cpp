// Drives the dense sweep that layout.hpp describes. It marks what the start reaches and counts the
// marks by number of pegs. For the winning positions it then sweeps backwards from the finishes,
// keeps only the marks that it meets, and counts again.
#include "cpu/brainvita/dense/dense.hpp"

#include <cmath>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include "cpu/brainvita/dense/census.hpp"
#include "cpu/brainvita/dense/sweep.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

class DenseEnumerator {
 public:
  DenseEnumerator(const Plan& plan, Bitmap& bitmap, const Control& control, InstructionSet set)
      : plan_(plan),
        puzzle_(plan.puzzle),
        bitmap_(bitmap),
        control_(control),
        set_(set),
        count_kernels_(count::kernels_for(set)) {}

  Table run(const SweepPlan& forwards, const CountPlan& count_plan, std::optional<int> max_blanks) {
    sweeps_ = max_blanks || complements_show_winning() ? 1 : 2;
    sweep(forwards);
    const PegCounts reached = count_with(0, outer_cells(), [&](std::span<const Run> runs) {
      return count_kernels_.census(plan_, count_plan, bitmap_, runs);
    });
    PegCounts winning;
    if (!max_blanks && reached.positions[puzzle_.pegs_at_end()] != 0)
      winning = complements_show_winning() ? winning_by_complement() : winning_by_sweep();
    return table_of(puzzle_, max_blanks, reached, winning);
  }

 private:
  [[nodiscard]] int outer_cells() const { return popcount(plan_.layout.outer()); }

  void sweep(const SweepPlan& sweep) {
    Control part = control_;
    part.on_progress = [&](double share) { control_.report((sweeps_done_ + share) / sweeps_); };
    sweep_bitmap(plan_, sweep, bitmap_, set_, part);
    ++sweeps_done_;
  }

  /// Counts the runs with `least` to `most` outer pegs.
  template <class Count>
  [[nodiscard]] PegCounts count_with(int least, int most, Count count) const {
    if (least == 0) add_bitmap_traffic(plan_.layout, 1, control_);
    return count_runs(
        plan_.outer, least, most,
        [&](int pegs) { return plan_.outer.runs_with(&Band::pegs, pegs); }, count, control_);
  }

  /// A game played backwards is a game on the complements. So if the finish is the start's
  /// complement, a position wins exactly when its complement is reachable.
  [[nodiscard]] bool complements_show_winning() const {
    return puzzle_.ends_in_complement() &&
           plan_.layout.jump_sums.contains(puzzle_.board.all_cells());
  }

  /// Complements pair the winning positions off, so only the emptier half is looked at.
  [[nodiscard]] PegCounts winning_by_complement() const {
    const auto count = [&](std::span<const Run> runs) {
      return count_kernels_.positions_with_complement(plan_, bitmap_, runs);
    };
    const int middle = (outer_cells() + 1) / 2;
    const PegCounts emptier = count_with(0, middle - 1, count);
    PegCounts winning = count_with(middle, outer_cells() / 2, count);
    for (int pegs = 0, cells = puzzle_.board.size(); pegs <= cells; ++pegs)
      winning.positions[pegs] += emptier.positions[pegs] + emptier.positions[cells - pegs];
    return winning;
  }

  PegCounts winning_by_sweep() {
    sweep(SweepPlan(plan_, Direction::backwards));
    return count_with(0, outer_cells(), [&](std::span<const Run> runs) {
      return count_kernels_.positions(plan_, bitmap_, runs);
    });
  }

  const Plan& plan_;
  const Puzzle& puzzle_;
  Bitmap& bitmap_;
  const Control& control_;
  InstructionSet set_;
  const count::Kernels& count_kernels_;
  int sweeps_ = 1;
  int sweeps_done_ = 0;
};

}  // namespace

double table_bytes(const Layout& layout) {
  // This is an estimate from above. Some tables have an entry for each pattern of the page cells,
  // some for each page that is stored, and the rest a fixed size.
  constexpr double bytes_per_pattern = 72;
  constexpr double bytes_per_page = 1536;
  constexpr double fixed_bytes = 1 << 20;
  return std::ldexp(bytes_per_pattern, popcount(layout.page)) + (layout.pages * bytes_per_page) +
         fixed_bytes;
}

double dense_bytes(const Layout& layout) {
  return (layout.blocks() * sizeof(Block)) + table_bytes(layout);
}

void add_bitmap_traffic(const Layout& layout, int passes, const Control& control) {
  const double bytes = layout.blocks() * sizeof(Block);
  control.add_traffic(passes * bytes, bytes);
}

void check_addressable(const Layout& layout) {
  if (popcount(layout.page) <= max_page_cells) return;
  throw MemoryLimitError(
      fmt::format("the dense sweep needs {} of memory, which is more than it can address",
                  format_bytes(dense_bytes(layout))));
}

PageBuffer blocks_for(const Layout& layout, bool is_last_step, const Control& control) {
  control.check_memory(dense_bytes(layout),
                       is_last_step ? "the dense sweep needs" : "the dense sweep needs over");
  check_addressable(layout);
  add_bitmap_traffic(layout, 1, control);  // It is cleared.
  return PageBuffer(static_cast<std::size_t>(layout.blocks()) * sizeof(Block));
}

Table enumerate_densely(const Puzzle& puzzle, std::optional<int> max_blanks, const Control& control,
                        InstructionSet instruction_set) {
  const std::vector<Symmetry> symmetries = symmetries_of(puzzle);
  const Layout layout = choose_layout(puzzle.board, symmetries);
  PageBuffer blocks = blocks_for(layout, /*is_last_step=*/true, control);
  std::unique_ptr<Plan> plan;
  std::unique_ptr<SweepPlan> forwards;
  std::unique_ptr<CountPlan> count_plan;
  const auto make_plans = [&] {
    plan = std::make_unique<Plan>(puzzle, symmetries, layout);
    tbb::parallel_invoke(
        [&] { count_plan = std::make_unique<CountPlan>(*plan); },
        [&] { forwards = std::make_unique<SweepPlan>(*plan, Direction::forwards); });
  };
  tbb::parallel_invoke([&] { blocks.touch_in_parallel(control); }, make_plans);
  Bitmap bitmap(std::move(blocks), *plan);
  return DenseEnumerator(*plan, bitmap, control, instruction_set)
      .run(*forwards, *count_plan, max_blanks);
}

}  // namespace puzzlebench::brainvita::detail
