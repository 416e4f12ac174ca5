// A round of the sliding puzzle's search is a row of short launches.
//
// Wide nodes lie on a stack, whose top is expanded a batch at a time. That fills a queue with
// narrow subtrees, which the lanes then search. Whenever the queue has run dry and lanes are idle,
// the busy ones share their work out, so one hard board fills a device too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/device/workspace.hpp"
#include "kernels/sliding/search_kernels.hpp"
#include "kernels/sliding/search_task.hpp"
#include "kernels/sliding/wide_kernel.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {
namespace tiles {

/// The device's form of the tables, where `place(items)` gives each array's span.
template <class Place>
Tier placed(const SlidingTables& host, Place place) {
  std::vector<Pattern> numbered;
  numbered.reserve(host.numberings.size());
  for (const SlidingTables::Numbering& one : host.numberings) {
    numbered.push_back({{},
                        place(one.orders),
                        place(one.by_high_cells),
                        place(one.by_low_cells),
                        place(one.placings),
                        one.low_cells,
                        one.row_bytes});
  }
  std::vector<Pattern> patterns;
  for (const SlidingTables::Table& table : host.tables)
    patterns.emplace_back(numbered[table.numbering]).bits = place(table.bits);
  return {host.last_place,
          host.partitions,
          place(std::span<const Pattern>(patterns)),
          place(std::span(host.routes)),
          place(std::span(host.likeness)),
          place(host.pruner)};
}

/// How a round shares out the pool. Everything grows with the number of lanes.
struct Room {
  /// The bytes that a round needs, where no subtree has more than `moves` left.
  [[nodiscard]] std::size_t bytes(std::size_t moves) const {
    constexpr std::size_t most_buffers = 10;
    return (most_buffers * Pool::alignment) + sizeof(Counters) +
           (task.most_subtrees * sizeof(BoardCounts)) + (queue() * sizeof(lanes::Node)) +
           (lanes * (sizeof(Lane) + (moves * sizeof(lanes::Node)))) +
           ((wide_batch() + wide_stack(moves)) *
            (sizeof(lanes::Trail) + (task.tables->partitions * sizeof(lanes::View))));
  }

  /// A batch gives each of the device's warps eight nodes.
  [[nodiscard]] std::size_t wide_batch() const {
    return task.tables->has_wide_nodes() ? lanes / 4 : 0;
  }
  /// As the stack fills, its batches shrink. One node at a time, it grows by under four a move.
  [[nodiscard]] std::size_t wide_stack(std::size_t moves) const {
    return wide_batch() == 0 ? 0
                             : (24 * wide_batch()) + SlidingTask::most_wide_subtrees + (4 * moves);
  }
  /// The more subtrees the lanes are given at once, the less time goes on waiting for the last.
  [[nodiscard]] std::size_t queue() const {
    return task.most_subtrees + lanes + (64 * wide_batch());
  }

  const SlidingTask& task;
  std::size_t lanes;
};

class Round {
 public:
  /// No subtree has more than `moves` left.
  Round(Workspace& workspace, const Tier& tier, const Tuning& tuning, const Room& room,
        std::size_t moves, std::size_t boards, const SlidingTask::ShouldStop& should_stop)
      : workspace_(workspace),
        tier_(tier),
        tuning_(tuning),
        should_stop_(should_stop),
        moves_(moves),
        lanes_(workspace.allocate<Lane>(room.lanes)),
        stacks_(workspace.allocate<lanes::Node>(room.lanes * moves)),
        queue_(workspace.allocate<lanes::Node>(room.queue())),
        counters_(workspace.allocate<Counters>(1)),
        board_counts_(workspace.allocate<BoardCounts>(boards)),
        batch_(workspace, room.wide_batch(), tier.partitions),
        stack_(workspace, room.wide_stack(moves), tier.partitions) {}

  SlidingTask::Round search(const SlidingTask::Subtrees& subtrees) {
    workspace_.clear(board_counts_.span());
    workspace_.upload(std::span(subtrees.narrow), queue_.span());
    workspace_.upload(std::span(subtrees.wide), stack_.trails.span());
    workspace_.upload(std::span(subtrees.wide_views), stack_.views.span());
    seen_ = {.taken = 0, .queued = subtrees.narrow.size(), .busy = 0, .nodes = 0, .wide_pushed = 0};
    workspace_.upload(std::span<const Counters>(&seen_, 1), counters_.span());
    height_ = subtrees.wide.size();
    SlidingTask::Round round;
    do {
      round.is_whole = expand_wide_nodes() && search_queue();
    } while (round.is_whole && height_ > 0);

    std::vector<BoardCounts> all_counts;
    workspace_.download(board_counts_.span(), all_counts);
    for (const BoardCounts& counts : all_counts)
      round.findings.push_back({~counts.inverted_path, counts.nodes});
    return round;
  }

 private:
  static constexpr std::size_t most_children = 4;
  static constexpr std::size_t most_shared = 4;
  static constexpr std::size_t most_steps = 1024;

  struct WideBuffers {
    WideBuffers(Workspace& workspace, std::size_t count, std::size_t partitions)
        : trails(workspace.allocate<lanes::Trail>(count)),
          views(workspace.allocate<lanes::View>(count * partitions)) {}

    [[nodiscard]] WideNodes nodes() const { return {trails.span(), views.span()}; }

    Buffer<lanes::Trail> trails;
    Buffer<lanes::View> views;
  };

  [[nodiscard]] Ledger ledger() const {
    return {queue_.span(), counters_.span(), board_counts_.span()};
  }

  /// Reads the counters. Those that only grow are returned as their growth since the last look.
  Counters look() {
    const Counters before = std::exchange(seen_, workspace_.read(counters_.span(), 0));
    return {seen_.taken, seen_.queued, seen_.busy - before.busy, seen_.nodes - before.nodes,
            seen_.wide_pushed - before.wide_pushed};
  }

  /// Goes on until the stack is empty or the queue is full. Each of these two returns false if it
  /// was stopped.
  bool expand_wide_nodes() {
    const Step step("expand wide nodes");
    while (height_ > 0) {
      const std::size_t in_use = std::min(height_ + (most_children * moves_), stack_.trails.size());
      const std::size_t count =
          std::min({height_, batch_.trails.size(),
                    std::max<std::size_t>(1, (stack_.trails.size() - in_use) / most_children)});
      if (seen_.queued + (most_children * count) > queue_.size()) break;
      height_ -= count;
      workspace_.copy(stack_.trails.span().from(height_, count), batch_.trails.span());
      workspace_.copy(
          stack_.views.span().from(height_ * tier_.partitions, count * tier_.partitions),
          batch_.views.span());
      workspace_.launch_warps(count, ExpandWide{tier_, ledger(), batch_.nodes(), stack_.nodes(),
                                                height_ - seen_.wide_pushed,
                                                static_cast<std::uint32_t>(tuning_.narrow_slack)});
      const Counters now = look();
      height_ += now.wide_pushed;
      if (should_stop_(now.nodes)) return false;
    }
    return true;
  }

  bool search_queue() {
    const Step step("search subtrees");
    Crew crew{{}, stacks_.span(), static_cast<std::uint32_t>(moves_)};
    std::size_t steps = SearchSubtrees::fewest_steps;
    // `work` is how many lanes could be kept busy. Only those are launched.
    for (std::size_t work = seen_.queued; work > 0;) {
      const std::size_t before = crew.lanes.size();
      crew.lanes = lanes_.span().from(0, std::max(before, warps_for(work) * warp::size));
      if (crew.lanes.size() > before) workspace_.clear(crew.lanes.from(before));
      workspace_.launch_warps(crew.lanes.size() / warp::size,
                              SearchSubtrees{tier_, ledger(), crew, static_cast<int>(steps),
                                             static_cast<int>(tuning_.least_busy_lanes)});
      const Counters now = look();
      const std::size_t queued = std::min<std::size_t>(now.queued, queue_.size());
      const std::size_t waiting = queued - std::min<std::size_t>(now.taken, queued);
      work = now.busy + waiting;
      if (should_stop_(now.nodes) && work + height_ > 0) return false;
      // A launch lasts as long as its longest warp. So while many lanes are idle it is kept short,
      // and the work is shared out often.
      steps =
          2 * work < lanes_.size() ? SearchSubtrees::fewest_steps : std::min(2 * steps, most_steps);
      if (waiting > 0) continue;
      workspace_.clear(counters_.span());
      seen_ = {};
      if (work == 0) break;
      const auto from_each =
          static_cast<std::uint32_t>(std::min(most_shared, lanes_.size() / work));
      workspace_.launch(crew.lanes.size(), ShareWork{ledger(), crew, from_each});
      work *= 1 + from_each;
    }
    return true;
  }

  Workspace& workspace_;
  const Tier& tier_;
  const Tuning& tuning_;
  const SlidingTask::ShouldStop& should_stop_;
  std::size_t moves_;
  Buffer<Lane> lanes_;
  Buffer<lanes::Node> stacks_;
  Buffer<lanes::Node> queue_;
  Buffer<Counters> counters_;
  Buffer<BoardCounts> board_counts_;
  WideBuffers batch_;
  WideBuffers stack_;
  std::size_t height_ = 0;  ///< Of `stack_`.
  Counters seen_{};         ///< As they were last read.
};

inline std::size_t most_moves_left(const SlidingTask::Subtrees& subtrees) {
  std::uint32_t moves = 1;
  for (const lanes::Node& node : subtrees.narrow) moves = std::max(moves, node.trail.moves_left);
  for (const lanes::Trail& trail : subtrees.wide) moves = std::max(moves, trail.moves_left);
  return moves;
}

}  // namespace tiles

inline SlidingTask::Result run_pipeline(Workspace& workspace, const SlidingTask& task,
                                        const Call& call) {
  constexpr std::size_t usual_moves = 100;
  constexpr std::size_t most_moves = 1000;
  const Step pipeline("sliding");
  const std::size_t least = tiles::Room{task, warp::size}.bytes(most_moves);
  const tiles::Tier tier =
      workspace.resident(task.tables, least, call.memory_limit,
                         [&](auto place) { return tiles::placed(*task.tables, place); });
  if (!task.drive) return {};

  const std::size_t most_lanes =
      warps_for(call.tuning.search_lanes > 0 ? call.tuning.search_lanes : workspace.lanes()) *
      warp::size;
  const std::size_t bytes =
      workspace.reserve(least, tiles::Room{task, most_lanes}.bytes(usual_moves), call.memory_limit);
  task.drive([&](const SlidingTask::Subtrees& subtrees, std::size_t boards,
                 const SlidingTask::ShouldStop& should_stop) {
    const std::size_t moves = tiles::most_moves_left(subtrees);
    tiles::Room room{task, most_lanes};
    while (room.lanes > warp::size && room.bytes(moves) > bytes) room.lanes -= warp::size;
    return tiles::Round(workspace, tier, call.tuning, room, moves, boards, should_stop)
        .search(subtrees);
  });
  return {};
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
