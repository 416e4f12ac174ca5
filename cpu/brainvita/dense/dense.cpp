// Drives the dense sweep that layout.hpp describes. It marks what the start reaches and counts the
// marks by number of pegs. For the winning positions it then sweeps backwards from the finishes,
// keeps only the marks that it meets, and counts again.
#include "cpu/brainvita/dense/dense.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "cpu/brainvita/dense/count_kernel.hpp"
#include "cpu/brainvita/dense/sweep.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// A counting task ends by splitting its sums into levels, which costs as much as some ten runs.
constexpr std::size_t runs_per_count_task = 512;

/// Counts by number of pegs, which threads add to.
class ByPegs {
 public:
  void add(int outer_pegs, const count::ByInnerPegs& counts) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t pegs = 0; pegs < counts.size(); ++pegs)
      sums_[outer_pegs + pegs] += counts[pegs];
  }
  [[nodiscard]] std::uint64_t operator[](int pegs) const { return sums_[pegs]; }

 private:
  std::mutex mutex_;
  std::array<std::uint64_t, max_cells + max_inner_cells + 1> sums_{};
};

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
    count_in_parallel(outer_cells(), [&](int outer_pegs, std::span<const Run> runs) {
      const count::Census census = count_kernels_.census(plan_, count_plan, bitmap_, runs);
      unique_.add(outer_pegs, census.positions);
      jumps_.add(outer_pegs, census.jumps);
    });
    if (!max_blanks && unique_[1] != 0) {
      complements_show_winning() ? count_winning_by_complement() : count_winning_by_sweep();
    }

    std::vector<device::LevelCounts> by_pegs;
    for (int pegs = 0; pegs <= max_cells; ++pegs)
      by_pegs.push_back({jumps_[pegs], unique_[pegs], winning_[pegs]});
    return table_by_pegs(puzzle_, max_blanks, by_pegs);
  }

 private:
  [[nodiscard]] int outer_cells() const { return popcount(plan_.layout.outer()); }

  void sweep(const SweepPlan& sweep) {
    Control part = control_;
    part.on_progress = [&](double share) { control_.report((sweeps_done_ + share) / sweeps_); };
    sweep_bitmap(plan_, sweep, bitmap_, set_, part);
    ++sweeps_done_;
  }

  /// Calls `count(outer_pegs, runs)` until every run with up to `most_pegs` outer pegs has been in
  /// one.
  template <class Count>
  void count_in_parallel(int most_pegs, Count count) const {
    add_bitmap_traffic(plan_.layout, 1, control_);
    tbb::parallel_for(
        0, most_pegs + 1,
        [&](int outer_pegs) {
          const std::vector<Run> runs = plan_.outer.runs_with(&Band::pegs, outer_pegs);
          const auto count_range = [&](const auto& range) {
            control_.check_time();
            count(outer_pegs, std::span(runs).subspan(range.begin(), range.size()));
          };
          tbb::parallel_for(tbb::blocked_range<std::size_t>(0, runs.size(), runs_per_count_task),
                            count_range, tbb::simple_partitioner{});
        },
        tbb::simple_partitioner{});
  }

  /// A game played backwards is a game on the complements. So if the finish is the start's
  /// complement, a position wins exactly when its complement is reachable.
  [[nodiscard]] bool complements_show_winning() const {
    return puzzle_.ends_in_complement() &&
           plan_.layout.jump_sums.contains(puzzle_.board.all_cells());
  }

  /// Complements pair the winning positions off, so only the emptier half is looked at.
  void count_winning_by_complement() {
    count_in_parallel(outer_cells() / 2, [&](int outer_pegs, std::span<const Run> runs) {
      count::ByInnerPegs counts = count_kernels_.positions_with_complement(plan_, bitmap_, runs);
      winning_.add(outer_pegs, counts);
      if (2 * outer_pegs == outer_cells()) return;
      std::ranges::reverse(std::span(counts).first(popcount(plan_.layout.inner()) + 1));
      winning_.add(outer_cells() - outer_pegs, counts);
    });
  }

  void count_winning_by_sweep() {
    sweep(SweepPlan(plan_, Direction::backwards));
    count_in_parallel(outer_cells(), [&](int outer_pegs, std::span<const Run> runs) {
      winning_.add(outer_pegs, count_kernels_.positions(plan_, bitmap_, runs));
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
  ByPegs unique_;
  ByPegs jumps_;
  ByPegs winning_;
};

}  // namespace

double dense_bytes(const Layout& layout) {
  // The bitmap is most of the memory, and the tables are estimated from above. Some have an entry
  // for each pattern of the page cells, some for each page that is stored, and the rest a fixed
  // size.
  constexpr double bytes_per_pattern = 72;
  constexpr double bytes_per_page = 1536;
  constexpr double fixed_bytes = 1 << 20;
  return (layout.blocks() * sizeof(Block)) + std::ldexp(bytes_per_pattern, popcount(layout.page)) +
         (layout.pages * bytes_per_page) + fixed_bytes;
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

PageBuffer blocks_for(const Layout& layout, const Control& control) {
  control.check_memory(dense_bytes(layout), "the dense sweep needs");
  check_addressable(layout);
  add_bitmap_traffic(layout, 1, control);  // It is cleared.
  return PageBuffer(static_cast<std::size_t>(layout.blocks()) * sizeof(Block));
}

Table table_by_pegs(const Puzzle& puzzle, std::optional<int> max_blanks,
                    std::span<const device::LevelCounts> by_pegs) {
  Table table;
  for (int pegs = popcount(puzzle.start); by_pegs[pegs].unique != 0; --pegs) {
    const int blanks = puzzle.board.size() - pegs;
    if (max_blanks && blanks > *max_blanks) break;
    table.push_back({blanks, table.empty() ? 1 : by_pegs[pegs + 1].jumps, by_pegs[pegs].unique,
                     max_blanks ? std::nullopt : std::optional(by_pegs[pegs].winning)});
  }
  return table;
}

Table enumerate_densely(const Puzzle& puzzle, std::optional<int> max_blanks, const Control& control,
                        InstructionSet instruction_set) {
  const std::vector<Symmetry> symmetries = symmetries_of(puzzle);
  const Layout layout = choose_layout(puzzle.board, symmetries);
  PageBuffer blocks = blocks_for(layout, control);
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
