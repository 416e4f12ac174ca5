#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/plan.hpp"
#include "cpu/common/page_buffer.hpp"

namespace puzzlebench::brainvita::detail {

/// A set of positions that the puzzle's symmetries map onto itself. It starts empty. A run's blocks
/// may be anywhere, so that only some runs need be in memory.
class Bitmap {
 public:
  /// No run has a place yet.
  explicit Bitmap(const Plan& plan);
  /// `blocks` has room for all the layout's, and every run gets its place there.
  Bitmap(PageBuffer blocks, const Plan& plan);

  [[nodiscard]] Block* blocks(Run run) { return places_[number_of(run)]; }
  [[nodiscard]] const Block* blocks(Run run) const { return places_[number_of(run)]; }

  /// Whether a run has any position. The blocks of one that has none are not to be read.
  [[nodiscard]] bool is_occupied(Run run) const { return occupied_[number_of(run)] != 0; }
  void set_occupied(Run run, bool occupied) { occupied_[number_of(run)] = occupied ? 1 : 0; }

  void place(Run run, Block* blocks, bool occupied) {
    places_[number_of(run)] = blocks;
    set_occupied(run, occupied);
  }

  /// Memory for the runs that lasts as long as the bitmap does.
  PageBuffer memory;

 private:
  [[nodiscard]] std::size_t number_of(Run run) const { return first_runs_[run.band] + run.page; }

  std::vector<std::size_t> first_runs_;  ///< By band.
  std::vector<Block*> places_;
  std::vector<std::uint8_t> occupied_;  ///< Whole bytes, since threads write neighbouring entries.
};

/// Calls `visit(run, its blocks)` for runs that lie one after another in `blocks`.
template <class Visit>
void for_each_run(const Plan& plan, std::span<const Run> runs, std::span<Block> blocks,
                  Visit visit) {
  for (const Run run : runs) {
    visit(run, blocks.first(plan.outer.size_of(run)));
    blocks = blocks.subspan(plan.outer.size_of(run));
  }
}

[[nodiscard]] bool has_positions(std::span<const Block> blocks);

}  // namespace puzzlebench::brainvita::detail
