// Rollouts on a device: a thread plays each game on a board in its registers, and a reduction sums
// up the results, so that only the totals come back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "kernels/device/workspace.hpp"
#include "kernels/samegame/position.hpp"
#include "kernels/samegame/rollout_task.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

struct RolloutEnd {
  std::int32_t score;
  std::int32_t cells_left;
};

struct PlayRollout {
  RolloutTask task;
  std::uint64_t first;
  DeviceSpan<RolloutEnd> ends;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    auto position = samegame::Position<samegame::CellSet>::of(task.start);
    Random random(task.seed, first + i);
    const samegame::Score score =
        roll_out(position, task.rules, task.saved_colour, random, [](int /*cell*/) {});
    ends[i] = {static_cast<std::int32_t>(score), position.occupied().size()};
  }
};

struct ResultOfRollout {
  DeviceSpan<RolloutEnd> ends;
  std::uint64_t first;
  bool prefers_fewest_cells;

  PUZZLEBENCH_DEVICE RolloutResult operator()(std::uint32_t i) const {
    constexpr std::int64_t outweighs = std::int64_t{1} << 24U;
    const std::int64_t score = ends[i].score;
    const std::int64_t left = ends[i].cells_left;
    return {samegame::RolloutTotals::of_one(first + i, score, left),
            prefers_fewest_cells ? score - (left * outweighs) : (score * outweighs) - left,
            first + i};
  }
};

struct CombineResults {
  PUZZLEBENCH_HOST_DEVICE RolloutResult operator()(const RolloutResult& a,
                                                   const RolloutResult& b) const {
    const bool first_is_best =
        a.best_merit != b.best_merit ? a.best_merit > b.best_merit : a.best_index < b.best_index;
    return {a.totals + b.totals, first_is_best ? a.best_merit : b.best_merit,
            first_is_best ? a.best_index : b.best_index};
  }
};

inline RolloutResult run_rollouts(Workspace& workspace, const RolloutTask& task, const Call& call) {
  // CUB keeps a partial result for every block that the card could run: 250 KB on an H100.
  constexpr std::size_t reduction_bytes = std::size_t{2} << 20U;
  constexpr std::size_t least_batch = 1024;
  const std::size_t bytes = workspace.reserve(
      reduction_bytes + (least_batch * sizeof(RolloutEnd)),
      reduction_bytes + (workspace.batch_size() * sizeof(RolloutEnd)), call.memory_limit);
  const auto ends = workspace.allocate<RolloutEnd>((bytes - reduction_bytes) / sizeof(RolloutEnd));
  RolloutResult result;
  for (std::uint64_t first = 0; first < task.count; first += ends.size()) {
    call.checkpoint(static_cast<double>(first) / static_cast<double>(task.count));
    const auto count = static_cast<std::uint32_t>(std::min(ends.size(), task.count - first));
    workspace.launch(count, PlayRollout{task, first, ends.span()});
    result = workspace.reduce(count, result,
                              ResultOfRollout{ends.span(), first, task.prefers_fewest_cells},
                              CombineResults{});
  }
  return result;
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
