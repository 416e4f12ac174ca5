// A round of the sliding puzzle's search is a row of short launches. Whenever the queue has run dry
// and lanes are idle, the busy ones share their work out, so one hard board fills a device too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/device/workspace.hpp"
#include "kernels/sliding/search_kernels.hpp"
#include "kernels/sliding/search_task.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {
namespace tiles {

class Pipeline {
 public:
  Pipeline(Workspace& workspace, const SlidingTask& task, const Call& call)
      : workspace_(workspace),
        geometry_(task.geometry),
        most_lanes_(warps_for(workspace.batch_size() / batch_per_lane) * warp::size),
        room_(reserve(task, call)),
        pruner_(upload(task.pruner.data(), task.pruner.size())) {
    std::vector<Pattern> patterns;
    for (const SlidingTask::Pattern& pattern : task.patterns) {
      const auto& [bits, orders, cohorts, row_bytes] = pattern.arrays;
      patterns.push_back({upload(bits, pattern.table_bytes), upload(orders, pattern.orders),
                          upload(cohorts.by_high_cells, pattern.high_cell_sets),
                          upload(cohorts.by_low_cells, std::size_t{cohorts.low_mask} + 1),
                          upload(cohorts.placings, pattern.placings), cohorts.low_cells,
                          row_bytes});
    }
    patterns_ = upload(patterns.data(), patterns.size());
  }

  SlidingTask::Round search(std::span<const lanes::Node> subtrees, std::size_t boards,
                            const SlidingTask::ShouldStop& should_stop) {
    std::uint32_t stack_size = 1;
    for (const lanes::Node& node : subtrees)
      stack_size = std::max<std::uint32_t>(stack_size, node.moves_left);
    const std::size_t lane_count = std::clamp<std::size_t>(
        room_ / lane_bytes(stack_size) / warp::size * warp::size, warp::size, most_lanes_);
    const auto all_lanes = workspace_.allocate<Lane>(lane_count);
    const auto stacks = workspace_.allocate<lanes::Node>(lane_count * stack_size);
    const auto queue = workspace_.allocate<lanes::Node>(std::max(lane_count, subtrees.size()));
    const auto counters = workspace_.allocate<Counters>(1);
    const auto tallies = workspace_.allocate<BoardTally>(boards);
    workspace_.clear(tallies.span());
    Crew crew{{},
              stacks.span(),
              stack_size,
              workspace_.upload(subtrees, queue.span()),
              counters.span(),
              tallies.span()};
    write(crew, {0, subtrees.size(), 0, 0});

    // `work` is how many lanes could be kept busy. Only those are launched.
    for (std::size_t work = subtrees.size(); work > 0;) {
      const std::size_t before = crew.lanes.size();
      crew.lanes = all_lanes.span().from(0, std::max(before, warps_for(work) * warp::size));
      if (crew.lanes.size() > before) workspace_.clear(crew.lanes.from(before));
      workspace_.launch_warps(crew.lanes.size() / warp::size,
                              SearchSubtrees{geometry_, patterns_, pruner_, crew});
      const Counters now = workspace_.read(crew.counters, 0);
      const std::size_t queued = std::min<std::size_t>(now.queued, crew.queue.size());
      const std::size_t waiting = queued - std::min<std::size_t>(now.taken, queued);
      work = now.busy + waiting;
      if (should_stop(now.nodes) && work > 0) return findings(crew, false);
      write(crew, waiting > 0 ? Counters{now.taken, now.queued, 0, 0} : Counters{});
      if (waiting > 0 || work == 0) continue;
      crew.queue = queue.span().first(lane_count);
      const auto from_each = static_cast<std::uint32_t>(std::min(most_shared, lane_count / work));
      workspace_.launch(crew.lanes.size(), ShareWork{crew, from_each});
      work *= 1 + from_each;
    }
    return findings(crew, true);
  }

 private:
  /// This gives a multiprocessor 512 lanes, which is what its registers hold.
  static constexpr std::size_t batch_per_lane = 64;
  static constexpr std::size_t most_shared = 4;

  /// With its stack, and its place in the queue.
  static constexpr std::size_t lane_bytes(std::size_t stack_size) {
    return sizeof(Lane) + ((stack_size + 1) * sizeof(lanes::Node));
  }

  /// Returns the bytes that are left for the lanes.
  std::size_t reserve(const SlidingTask& task, const Call& call) {
    constexpr std::size_t most_buffers = 64;
    constexpr std::size_t usual_moves = 100;
    constexpr std::size_t most_moves = 1000;
    std::size_t fixed = (most_buffers * 2 * Pool::alignment) + task.pruner.size_bytes() +
                        (SlidingTask::most_subtrees * (sizeof(lanes::Node) + sizeof(BoardTally)));
    for (const SlidingTask::Pattern& pattern : task.patterns) {
      fixed += pattern.table_bytes + (pattern.placings * sizeof(sliding::detail::Placing)) +
               (pattern.high_cell_sets * sizeof(std::uint32_t)) +
               ((pattern.orders + pattern.arrays.cohorts.low_mask + 1) * sizeof(std::uint16_t));
    }
    return workspace_.reserve(fixed + (warp::size * lane_bytes(most_moves)),
                              fixed + (most_lanes_ * lane_bytes(usual_moves)), call.memory_limit) -
           fixed;
  }

  /// The items stay on the device for as long as the pipeline does.
  template <class Item>
  DeviceSpan<Item> upload(const Item* items, std::size_t count) {
    const auto kept = std::make_shared<Buffer<Item>>(workspace_.upload(std::span(items, count)));
    buffers_.push_back(kept);
    return kept->span();
  }

  void write(const Crew& crew, const Counters& counters) {
    workspace_.upload(std::span(&counters, 1), crew.counters);
  }

  SlidingTask::Round findings(const Crew& crew, bool is_whole) {
    std::vector<BoardTally> tallies;
    workspace_.download(crew.boards, tallies);
    SlidingTask::Round round{{}, is_whole};
    for (const BoardTally& tally : tallies)
      round.findings.push_back({~tally.inverted_path, tally.nodes});
    return round;
  }

  Workspace& workspace_;
  lanes::Geometry geometry_;
  std::size_t most_lanes_;
  std::size_t room_;
  std::vector<std::shared_ptr<void>> buffers_;
  DeviceSpan<lanes::PrunerRow> pruner_;
  DeviceSpan<Pattern> patterns_;
};

}  // namespace tiles

inline SlidingTask::Result run_pipeline(Workspace& workspace, const SlidingTask& task,
                                        const Call& call) {
  tiles::Pipeline pipeline(workspace, task, call);
  task.drive([&](auto subtrees, std::size_t boards, const SlidingTask::ShouldStop& should_stop) {
    return pipeline.search(subtrees, boards, should_stop);
  });
  return {};
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
