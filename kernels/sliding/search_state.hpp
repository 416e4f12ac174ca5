// What the kernels of the sliding puzzle's search share: the tables, and a round's queue and
// counts.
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

/// SlidingTables, on the device.
struct Tier {
  std::uint32_t last_place;
  std::uint32_t partitions;
  DeviceSpan<Pattern> patterns;
  DeviceSpan<lanes::Route> routes;
  DeviceSpan<std::uint8_t> likeness;
  DeviceSpan<lanes::PrunerRow> pruner;

  [[nodiscard]] PUZZLEBENCH_DEVICE lanes::View after(lanes::View view,
                                                     const lanes::Slid& slid) const {
    const lanes::Route route =
        routes[(view.partition() * sliding::detail::max_table_cells) + slid.home];
    return after_slide(view, route, patterns[route.table].arrays(), slid.trail);
  }

  PUZZLEBENCH_DEVICE void finish(unsigned move, lanes::Trail& slid) const {
    finish_move(last_place, &pruner[0], move, slid);
  }
};

/// The host reads these after each launch, and clears them whenever the queue is empty.
struct Counters {
  std::uint64_t taken;   ///< From the queue. It may run past the end.
  std::uint64_t queued;  ///< It may run past the queue's size.
  std::uint64_t busy;    ///< Lanes, summed over the launches.
  std::uint64_t nodes;
  std::uint64_t wide_pushed;
};

struct BoardCounts {
  std::uint64_t inverted_path;  ///< Of the first solution so far, or 0.
  std::uint64_t nodes;
};

struct Ledger {
  DeviceSpan<lanes::Node> queue;  ///< Of subtrees for the lanes.
  DeviceSpan<Counters> counters;  ///< There is one.
  DeviceSpan<BoardCounts> boards;

  /// Whether a solution is known that comes before all of a trail's.
  [[nodiscard]] PUZZLEBENCH_DEVICE bool is_beaten(const lanes::Trail& trail) const {
    return trail.path >= ~load_atomically(boards[trail.board].inverted_path);
  }

  PUZZLEBENCH_DEVICE void add_solution(const lanes::Trail& trail) const {
    raise_atomically(boards[trail.board].inverted_path, ~trail.path);
  }
};

[[nodiscard]] PUZZLEBENCH_DEVICE unsigned first_of(std::uint32_t moves) {
  return static_cast<unsigned>(highest_bit32(moves & (0U - moves)));
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::tiles
