#include "cpu/brainvita/dense/census.hpp"

#include <mutex>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {

PegCounts count_runs(const OuterTables& outer, int least, int most,
                     const std::function<std::vector<Run>(int)>& runs_with,
                     const std::function<count::Census(std::span<const Run>)>& count,
                     const Control& control) {
  // A task ends by splitting its sums into levels, which costs as much as some hundred blocks.
  const std::size_t blocks_per_task = arena_threads() > 4 ? 3072 : 32768;
  static_assert(max_page_cells + max_slot_cells + max_inner_cells <= max_cells);
  PegCounts sums;
  std::mutex mutex;
  const auto count_with = [&](int outer_pegs) {
    const std::vector<Run> runs = runs_with(outer_pegs);
    std::vector<std::size_t> firsts{0};
    for (std::size_t blocks = 0, i = 0; i < runs.size();) {
      blocks += outer.size_of(runs[i++]);
      if (blocks < blocks_per_task && i < runs.size()) continue;
      firsts.push_back(i);
      blocks = 0;
    }
    for_each_index(firsts.size() - 1, [&](std::size_t task) {
      control.check_time();
      const count::Census census =
          count(std::span(runs).subspan(firsts[task], firsts[task + 1] - firsts[task]));
      const std::scoped_lock lock(mutex);
      for (int pegs = 0; pegs <= max_inner_cells; ++pegs) {
        sums.positions[outer_pegs + pegs] += census.positions[pegs];
        sums.jumps[outer_pegs + pegs] += census.jumps[pegs];
      }
    });
  };
  for_each_index(most + 1 - least, [&](std::size_t i) { count_with(least + static_cast<int>(i)); });
  return sums;
}

}  // namespace puzzlebench::brainvita::detail
