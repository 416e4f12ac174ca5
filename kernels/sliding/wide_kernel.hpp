// The top of a search under a catalogue. As on the CPU, the few nodes that have much slack are
// looked up in every partition. Once a node's least slack is small, it keeps the views that are
// likeliest to prune, and its subtree goes to a single lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/sliding/search_state.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles {

struct WideNodes {
  DeviceSpan<lanes::Trail> trails;
  DeviceSpan<lanes::View> views;  ///< By node and partition.
};

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
/// A warp makes the children of one wide node, with a lane for each partition.
struct ExpandWide {
  static constexpr unsigned rows = 256 / warp::size;
  /// A lane's views are those of partitions `lane`, `lane` + 32, and so on.
  using Views = warp::PerLane<lanes::View>[rows];

  Tier tier;
  Ledger ledger;
  WideNodes parents;
  WideNodes stack;
  std::uint64_t stack_offset;  ///< From the count of pushes to a place on the stack. It may wrap.
  std::uint32_t narrow_slack;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    const lanes::Trail parent = parents.trails[i];
    if (warp::once([&] { return std::uint64_t{ledger.is_beaten(parent)}; }) != 0) return;
    std::uint32_t children = 0;
    PUZZLEBENCH_NO_UNROLL
    for (std::uint32_t moves = parent.untried; moves != 0; moves &= moves - 1) {
      lanes::Slid child = slide(parent, first_of(moves));
      Views views;
      if (!look_up_all(i, child, views)) continue;
      tier.finish(first_of(moves), child.trail);
      hand_on(child.trail, views);
      ++children;
    }
    warp::once([&] {
      add_atomically(ledger.boards[parent.board].nodes, children);
      return add_atomically(ledger.counters[0].nodes, children);
    });
  }

  /// Returns false if any view prunes the child.
  PUZZLEBENCH_DEVICE bool look_up_all(std::size_t parent, const lanes::Slid& child,
                                      Views& views) const {
    PUZZLEBENCH_UNROLL
    for (unsigned row = 0; row < rows; ++row) {
      const bool is_pruned = warp::any([&](int lane) {
        const unsigned partition = (row * warp::size) + lane;
        views[row][lane] = {lanes::View::none};
        if (partition >= tier.partitions) return false;
        views[row][lane] = tier.after(parents.views[(parent * tier.partitions) + partition], child);
        return views[row][lane].word == lanes::View::none;
      });
      if (is_pruned) return false;
    }
    return true;
  }

  template <class Cost>
  [[nodiscard]] PUZZLEBENCH_DEVICE static std::uint32_t least_of(Cost cost) {
    return warp::least([&](int lane) {
      std::uint32_t least = UINT32_MAX;
      PUZZLEBENCH_UNROLL
      for (unsigned row = 0; row < rows; ++row)
        least = cost(row, lane) < least ? cost(row, lane) : least;
      return least;
    });
  }

  PUZZLEBENCH_DEVICE void hand_on(const lanes::Trail& trail, const Views& views) const {
    const lanes::View tightest{
        least_of([&](unsigned row, int lane) { return views[row][lane].word; })};
    if (tightest.slack() <= narrow_slack) {
      const lanes::Node node = narrowed(trail, views);
      warp::once([&] {
        if (trail.moves_left == 0) {
          ledger.add_solution(trail);
        } else {
          ledger.queue[add_atomically(ledger.counters[0].queued, 1)] = node;
        }
        return std::uint64_t{0};
      });
      return;
    }
    const std::uint64_t place = warp::once([&] {
      const std::uint64_t own = stack_offset + add_atomically(ledger.counters[0].wide_pushed, 1);
      stack.trails[own] = trail;
      return own;
    });
    warp::each([&](int lane) {
      PUZZLEBENCH_UNROLL
      for (unsigned row = 0; row < rows; ++row) {
        if (const unsigned partition = (row * warp::size) + lane; partition < tier.partitions)
          stack.views[(place * tier.partitions) + partition] = views[row][lane];
      }
    });
  }

  /// Keeps the views that have little slack, and whose partitions are unlike each other.
  [[nodiscard]] PUZZLEBENCH_DEVICE lanes::Node narrowed(const lanes::Trail& trail,
                                                        const Views& views) const {
    // A cost has its partition in the lowest byte.
    constexpr std::uint32_t unit = 256;
    constexpr std::uint32_t out_of_reach = 1U << 24U;
    warp::PerLane<std::uint32_t> costs[rows];
    PUZZLEBENCH_UNROLL
    for (unsigned row = 0; row < rows; ++row) {
      costs[row] = warp::each([&](int lane) {
        const lanes::View view = views[row][lane];
        return view.word == lanes::View::none
                   ? out_of_reach
                   : (view.slack() * sliding::detail::likeness_per_slack * unit) + view.partition();
      });
    }
    lanes::Node node{trail, {}};
    PUZZLEBENCH_UNROLL
    for (lanes::View& kept : node.views) {
      const std::uint32_t best =
          least_of([&](unsigned row, int lane) { return costs[row][lane]; }) % unit;
      kept = {least_of([&](unsigned row, int lane) {
        return (row * warp::size) + lane == best ? views[row][lane].word : lanes::View::none;
      })};
      warp::each([&](int lane) {
        PUZZLEBENCH_UNROLL
        for (unsigned row = 0; row < rows; ++row) {
          const unsigned partition = (row * warp::size) + lane;
          if (partition >= tier.partitions) continue;
          costs[row][lane] += partition == best
                                  ? out_of_reach
                                  : tier.likeness[(best * tier.partitions) + partition] * unit;
        }
      });
    }
    return node;
  }
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles
