// IDA* on a device. Each lane searches a subtree depth first, and takes the next from a queue when
// that ends. Every step of every lane is one look-up, so the lanes of a warp stay together however
// their trees differ.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/sliding/search_state.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles {

/// What a lane keeps between launches. All zeros is an idle lane. Its stack has those ancestors of
/// its node that have untried moves.
struct Lane {
  lanes::Node node;
  std::uint32_t bottom;  ///< The ancestors below this have gone to other lanes.
  std::uint32_t top;

  [[nodiscard]] PUZZLEBENCH_DEVICE bool is_busy() const {
    return node.trail.untried != 0 || top > bottom;
  }

  PUZZLEBENCH_DEVICE void give_up() {
    node.trail.untried = 0;
    top = bottom;
  }
};

/// The lanes of a round, and their stacks.
struct Crew {
  DeviceSpan<Lane> lanes;
  DeviceSpan<lanes::Node> stacks;
  std::uint32_t stack_size;

  [[nodiscard]] PUZZLEBENCH_DEVICE lanes::Node& stacked(std::size_t lane,
                                                        std::uint32_t height) const {
    return stacks[(lane * stack_size) + height];
  }
};

struct SearchSubtrees {
  static constexpr int fewest_steps = 32;
  static constexpr unsigned most_views = lanes::Node::most_views;

  Tier tier;
  Ledger ledger;
  Crew crew;
  int most_steps;
  int least_busy_lanes;  ///< With fewer, a warp ends after the fewest steps.

  struct Worker {
    std::size_t number;
    Lane lane;
    /// The views of the child that the node's first untried move leads to. Each step takes the
    /// first, and puts what becomes of it last.
    lanes::View views[most_views];  // NOLINT(*-avoid-c-arrays): no std::array on a device.
    unsigned views_passed;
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
      if (at_work < (step < fewest_steps ? 1 : least_busy_lanes)) break;
      warp::each([&](int lane) {
        if (workers[lane].lane.node.trail.untried != 0) take_step(workers[lane]);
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
      add_atomically(ledger.counters[0].busy, busy);
      return add_atomically(ledger.counters[0].nodes, nodes);
    });
  }

  /// All that a lane has left comes after its node, and so after any solution that does not.
  PUZZLEBENCH_DEVICE void give_up_if_beaten(Lane& lane) const {
    if (ledger.is_beaten(lane.node.trail)) lane.give_up();
  }

  PUZZLEBENCH_DEVICE void count_nodes(Worker& worker) const {
    if (worker.uncounted == 0) return;
    add_atomically(ledger.boards[worker.lane.node.trail.board].nodes, worker.uncounted);
    worker.nodes += worker.uncounted;
    worker.uncounted = 0;
  }

  /// Returns false if there is none.
  PUZZLEBENCH_DEVICE bool find_work(Worker& worker) const {
    Lane& lane = worker.lane;
    if (lane.node.trail.untried != 0) return true;
    if (lane.top > lane.bottom) {
      lane.node = crew.stacked(worker.number, --lane.top);
      return true;
    }
    if (worker.has_emptied_the_queue) return false;
    const std::uint64_t next = add_atomically(ledger.counters[0].taken, 1);
    worker.has_emptied_the_queue = next >= ledger.queue.size() || next >= ledger.counters[0].queued;
    if (worker.has_emptied_the_queue) return false;
    count_nodes(worker);
    lane = {ledger.queue[next], 0, 0};
    give_up_if_beaten(lane);
    return true;
  }

  PUZZLEBENCH_DEVICE void take_step(Worker& worker) const {
    lanes::Node& node = worker.lane.node;
    const unsigned move = first_of(node.trail.untried);
    lanes::Slid child = slide(node.trail, move);
    auto& views = worker.views;
    PUZZLEBENCH_UNROLL
    for (unsigned i = 0; i < most_views; ++i)
      views[i].word = worker.views_passed == 0 ? +node.views[i].word : +views[i].word;
    const lanes::View looked_up = tier.after(views[0], child);
    PUZZLEBENCH_UNROLL
    for (unsigned i = 0; i + 1 < most_views; ++i) views[i] = views[i + 1];
    views[most_views - 1] = looked_up;

    const bool passes = looked_up.word != lanes::View::none;
    const bool is_settled =
        !passes || ++worker.views_passed == most_views || views[0].word == lanes::View::none;
    worker.views_passed = is_settled ? 0 : worker.views_passed;
    node.trail.untried ^= (is_settled ? 1U : 0U) << move;
    if (!passes || !is_settled) return;

    if (node.trail.untried != 0) crew.stacked(worker.number, worker.lane.top++) = node;
    tier.finish(move, child.trail);
    node.trail = child.trail;
    sort_views(views, node.views);
    ++worker.uncounted;
    if (node.trail.moves_left > 0) return;
    ledger.add_solution(node.trail);
    worker.lane.give_up();
  }

  /// Five exchanges sort any four.
  template <class Views>
  PUZZLEBENCH_DEVICE static void sort_views(const Views& views, Views& sorted) {
    static_assert(most_views == 4);
    PUZZLEBENCH_UNROLL
    for (unsigned i = 0; i < most_views; ++i) sorted[i] = views[i];
    const auto exchange = [&](unsigned i, unsigned k) {
      const std::uint32_t a = sorted[i].word;
      const std::uint32_t b = sorted[k].word;
      sorted[i].word = a < b ? a : b;
      sorted[k].word = a < b ? b : a;
    };
    exchange(0, 1);
    exchange(2, 3);
    exchange(0, 2);
    exchange(1, 3);
    exchange(1, 2);
  }
};

/// Fills an empty queue with the busy lanes' oldest ancestors, whose subtrees are the largest.
struct ShareWork {
  Ledger ledger;
  Crew crew;
  std::uint32_t most_from_each;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    Lane& lane = crew.lanes[i];
    for (std::uint32_t given = 0; given < most_from_each && lane.top > lane.bottom; ++given) {
      const std::uint64_t place = add_atomically(ledger.counters[0].queued, 1);
      if (place >= ledger.queue.size()) return;
      ledger.queue[place] = crew.stacked(i, lane.bottom++);
    }
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles
