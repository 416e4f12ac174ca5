// Rollouts on a device. Each lane plays one game after another on a board in its registers, and a
// reduction sums up the results, so that only the totals come back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "kernels/device/workspace.hpp"
#include "kernels/samegame/rollout_task.hpp"
#include "kernels/samegame/stepped_rollout.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

using samegame::detail::SteppedRollout;
using samegame::detail::StripedSet;

struct alignas(8) RolloutEnd {
  std::int32_t score;
  std::int32_t cells_left;
};

/// Lane i plays games i, i + `lanes`, i + 2 `lanes` and so on, and starts each as soon as its last
/// has ended.
///
/// Most groups are small, but among 32 games one is nearly always large. So a warp repeats a step
/// only while many of its lanes need it. The few that need more go on with it in the next round,
/// while the others make their next move.
struct PlayRollouts {
  RolloutTask task;
  samegame::Position<StripedSet> start;
  std::uint64_t first;
  std::uint32_t lanes;
  int worth_repeating;
  DeviceSpan<RolloutEnd> ends;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    auto games =
        warp::each([&](int lane) { return static_cast<std::uint32_t>((i * warp::size) + lane); });
    auto rollouts = warp::each([&](int lane) { return new_rollout(games[lane]); });
    for (;;) {
      const int in_play =
          popcount32(warp::ballot([&](int lane) { return games[lane] < ends.size(); }));
      if (in_play == 0) return;
      const auto repeat = [&](auto step) {
        while (popcount32(warp::ballot(step)) * worth_repeating > in_play) {
        }
      };
      const auto links = warp::each([&](int lane) { return rollouts[lane].position.links(); });
      const auto is_over = warp::each(
          [&](int lane) { return !rollouts[lane].choose(links[lane], task.saved_colour); });
      repeat([&](int lane) { return rollouts[lane].grow(links[lane]); });
      warp::each([&](int lane) { rollouts[lane].remove_whole_group(task.rules); });
      repeat([&](int lane) { return rollouts[lane].fall(); });
      warp::each([&](int lane) {
        rollouts[lane].close_columns(task.rules);
        if (is_over[lane] && games[lane] < ends.size()) take_next(games[lane], rollouts[lane]);
      });
    }
  }

  /// A lane with no game gets an empty board, on which no step does anything.
  [[nodiscard]] PUZZLEBENCH_DEVICE SteppedRollout new_rollout(std::uint32_t game) const {
    return {game < ends.size() ? start : decltype(start){}, Random(task.seed, first + game)};
  }

  PUZZLEBENCH_DEVICE void take_next(std::uint32_t& game, SteppedRollout& rollout) const {
    const samegame::Score score = rollout.score + rollout.position.final_points(task.rules);
    ends[game] = {static_cast<std::int32_t>(score), rollout.position.occupied().size()};
    game += lanes;
    rollout = new_rollout(game);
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

inline RolloutResult run_pipeline(Workspace& workspace, const RolloutTask& task, const Call& call) {
  // CUB keeps a partial result for every block that the card could run: 250 KB on an H100.
  constexpr std::size_t reduction_bytes = std::size_t{2} << 20U;
  constexpr std::size_t least_batch = 1024;
  const Step pipeline("rollouts");
  const std::size_t batch = workspace.lanes() * call.tuning.games_per_lane;
  const std::size_t bytes =
      workspace.reserve(reduction_bytes + (least_batch * sizeof(RolloutEnd)),
                        reduction_bytes + (batch * sizeof(RolloutEnd)), call.memory_limit);
  const auto ends = workspace.allocate<RolloutEnd>((bytes - reduction_bytes) / sizeof(RolloutEnd));
  const auto& [a, b, c] = task.start.plane;
  const samegame::Position<StripedSet> start{StripedSet::of(a), StripedSet::of(b),
                                             StripedSet::of(c)};
  RolloutResult result;
  for (std::uint64_t first = 0; first < task.count; first += ends.size()) {
    call.checkpoint(static_cast<double>(first) / static_cast<double>(task.count));
    const auto count = static_cast<std::uint32_t>(std::min(ends.size(), task.count - first));
    {
      const Step step("play");
      const std::size_t warps = warps_for(std::min<std::size_t>(count, workspace.lanes()));
      workspace.launch_warps(
          warps,
          PlayRollouts{task, start, first, static_cast<std::uint32_t>(warps * warp::size),
                       static_cast<int>(call.tuning.worth_repeating), ends.span().first(count)});
    }
    const Step step("add up");
    result = workspace.reduce(count, result,
                              ResultOfRollout{ends.span(), first, task.prefers_fewest_cells},
                              CombineResults{});
  }
  return result;
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
