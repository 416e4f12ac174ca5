// IDA* on a device. Each lane searches a subtree depth first, and takes the next from a queue when
// that ends. Every step of every lane is one look-up, so the lanes of a warp stay together however
// their trees differ.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/device/workspace.hpp"
#include "kernels/sliding/node.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles {

namespace lanes = sliding::detail::lanes;

struct Pattern {
  DeviceSpan<std::uint8_t> bits;
  DeviceSpan<std::uint16_t> orders;
  DeviceSpan<std::uint32_t> by_high_cells;
  DeviceSpan<std::uint16_t> by_low_cells;
  DeviceSpan<sliding::detail::Placing> placings;
  int low_cells;
  std::uint32_t row_bytes;

  [[nodiscard]] PUZZLEBENCH_DEVICE lanes::PatternArrays arrays() const {
    return {&bits[0],
            &orders[0],
            {&by_high_cells[0], &by_low_cells[0], &placings[0], low_cells, (1U << low_cells) - 1},
            row_bytes};
  }
};

/// What a lane keeps between launches. All zeros is an idle lane. Its stack has those ancestors of
/// its node that have untried moves.
struct Lane {
  lanes::Node node;
  std::uint32_t bottom;  ///< The ancestors below this have gone to other lanes.
  std::uint32_t top;

  [[nodiscard]] PUZZLEBENCH_DEVICE bool is_busy() const {
    return node.untried != 0 || top > bottom;
  }
};

struct Counters {
  std::uint64_t taken;   ///< From the queue. It may run past the end.
  std::uint64_t queued;  ///< It may run past the queue's size.
  std::uint64_t busy;    ///< Lanes, summed over the launches.
  std::uint64_t nodes;
};

struct BoardTally {
  std::uint64_t inverted_path;  ///< Of the first solution so far, or 0.
  std::uint64_t nodes;
};

/// The memory of a round.
struct Crew {
  DeviceSpan<Lane> lanes;
  DeviceSpan<lanes::Node> stacks;
  std::uint32_t stack_size;
  DeviceSpan<lanes::Node> queue;
  DeviceSpan<Counters> counters;  ///< There is one.
  DeviceSpan<BoardTally> boards;

  [[nodiscard]] PUZZLEBENCH_DEVICE lanes::Node& stacked(std::size_t lane,
                                                        std::uint32_t height) const {
    return stacks[(lane * stack_size) + height];
  }
};

struct SearchSubtrees {
  lanes::Geometry geometry;
  DeviceSpan<Pattern> patterns;
  DeviceSpan<lanes::PrunerRow> pruner;
  Crew crew;

  /// A warp that has idle lanes leaves early, so that the work can be shared out again.
  static constexpr int fewest_steps = 32;
  static constexpr int most_steps = 1024;
  static constexpr int enough_lanes = 29;

  struct Worker {
    std::size_t number;
    Lane lane;
    lanes::Node child;
    unsigned views_passed;    ///< By the node's first untried move.
    std::uint32_t uncounted;  ///< The nodes that its board has yet to be told of.
    std::uint32_t nodes;      ///< Those of this launch.
    bool has_emptied_the_queue;
  };

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    auto workers = warp::each([&](int lane) {
      const std::size_t number = (i * warp::size) + lane;
      Worker worker{number, crew.lanes[number], {}, 0, 0, 0, false};
      give_up_if_beaten(worker.lane);
      return worker;
    });
    for (int step = 0; step < most_steps; ++step) {
      const int at_work =
          popcount32(warp::ballot([&](int lane) { return find_work(workers[lane]); }));
      if (at_work < (step < fewest_steps ? 1 : enough_lanes)) break;
      warp::each([&](int lane) {
        if (workers[lane].lane.node.untried != 0) take_step(workers[lane]);
      });
    }
    warp::each([&](int lane) {
      count_nodes(workers[lane]);
      crew.lanes[workers[lane].number] = workers[lane].lane;
    });
    const std::uint32_t nodes = warp::sum([&](int lane) { return workers[lane].nodes; });
    const int busy =
        popcount32(warp::ballot([&](int lane) { return workers[lane].lane.is_busy(); }));
    warp::once([&] {
      add_atomically(crew.counters[0].busy, busy);
      return add_atomically(crew.counters[0].nodes, nodes);
    });
  }

  /// All that a lane has left comes after its node, and so after any solution that does not.
  PUZZLEBENCH_DEVICE void give_up_if_beaten(Lane& lane) const {
    if (lane.node.path < ~load_atomically(crew.boards[lane.node.board].inverted_path)) return;
    lane.node.untried = 0;
    lane.top = lane.bottom;
  }

  PUZZLEBENCH_DEVICE void count_nodes(Worker& worker) const {
    if (worker.uncounted == 0) return;
    add_atomically(crew.boards[worker.lane.node.board].nodes, worker.uncounted);
    worker.nodes += worker.uncounted;
    worker.uncounted = 0;
  }

  /// Returns false if there is none.
  PUZZLEBENCH_DEVICE bool find_work(Worker& worker) const {
    Lane& lane = worker.lane;
    if (lane.node.untried != 0) return true;
    if (lane.top > lane.bottom) {
      lane.node = crew.stacked(worker.number, --lane.top);
      return true;
    }
    if (worker.has_emptied_the_queue) return false;
    const std::uint64_t next = add_atomically(crew.counters[0].taken, 1);
    worker.has_emptied_the_queue = next >= crew.queue.size() || next >= crew.counters[0].queued;
    if (worker.has_emptied_the_queue) return false;
    count_nodes(worker);
    lane = {crew.queue[next], 0, 0};
    give_up_if_beaten(lane);
    return true;
  }

  /// Only a view with no slack can prune, so the one with less goes first.
  PUZZLEBENCH_DEVICE void take_step(Worker& worker) const {
    lanes::Node& node = worker.lane.node;
    const auto move = static_cast<unsigned>(highest_bit32(node.untried & (0U - node.untried)));
    const unsigned view = worker.views_passed ^
                          ((node.slack >> 16U) < (node.slack & 0xffffU) ? geometry.views - 1 : 0);
    const lanes::Slid slid = slide(geometry, node, move, view);
    const bool passes = enter_view(
        node, slid, view, look_up(geometry, patterns[slid.pattern].arrays(), slid), worker.child);
    const bool is_settled = !passes || worker.views_passed + 1 == geometry.views;
    worker.views_passed = is_settled ? 0 : 1;
    node.untried = static_cast<std::uint16_t>(node.untried ^ ((is_settled ? 1U : 0U) << move));
    if (!passes || !is_settled) return;

    if (node.untried != 0) crew.stacked(worker.number, worker.lane.top++) = node;
    finish_child(geometry, &pruner[0], node, move, worker.child);
    node = worker.child;
    ++worker.uncounted;
    if (node.moves_left > 0) return;
    raise_atomically(crew.boards[node.board].inverted_path, ~node.path);
    node.untried = 0;
    worker.lane.top = worker.lane.bottom;
  }
};

/// Fills an empty queue with the busy lanes' oldest ancestors, whose subtrees are the largest.
struct ShareWork {
  Crew crew;
  std::uint32_t most_from_each;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    Lane& lane = crew.lanes[i];
    for (std::uint32_t given = 0; given < most_from_each && lane.top > lane.bottom; ++given) {
      const std::uint64_t place = add_atomically(crew.counters[0].queued, 1);
      if (place >= crew.queue.size()) return;
      crew.queue[place] = crew.stacked(i, lane.bottom++);
    }
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles
