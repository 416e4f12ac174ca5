// The frontier's hash set on a device, with the kernels that fill it and take from it. It uses
// linear probing, and zero marks a free slot, since every position has a peg.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/brainvita/level_store.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// One of the equal parts of a hash set. A set that is too large for the device is made a part at a
/// time, and each part ignores the positions that belong to the others.
struct SetPart {
  /// A run of full slots this long all but never occurs until the set is about 70% full.
  static constexpr int most_probes = 256;

  Keys slots;                ///< Under 2^32 of them.
  std::uint64_t first_slot;  ///< In the whole set.
  std::uint64_t all_slots;

  /// Returns false if the set proved too full.
  [[nodiscard]] PUZZLEBENCH_DEVICE bool insert(std::uint64_t position) const {
    // Seven in eight are repeats, and reading first saves those an atomic operation.
    return probe(position, [&](std::uint64_t& slot) {
             const std::uint64_t seen = load_atomically(slot);
             return seen != 0 ? seen : fill_atomically(slot, position);
           }) != Found::no_room;
  }

  /// No thread may be inserting.
  [[nodiscard]] PUZZLEBENCH_DEVICE bool contains(std::uint64_t position) const {
    return probe(position, [](std::uint64_t slot) { return slot; }) == Found::present;
  }

 private:
  enum class Found : std::uint8_t { present, absent, no_room };

  /// Looks at slots with `visit`, until that returns the position or zero.
  template <class Visit>
  [[nodiscard]] PUZZLEBENCH_DEVICE Found probe(std::uint64_t position, Visit visit) const {
    const std::uint64_t spread = position * golden_gamma;
    const std::uint64_t home =
        scale_down((spread ^ (spread >> 32U)) * golden_gamma, all_slots) - first_slot;
    if (home >= slots.size()) return Found::absent;
    auto slot = static_cast<std::uint32_t>(home);
    PUZZLEBENCH_NO_UNROLL
    for (int probes = 0; probes < most_probes; ++probes) {
      const std::uint64_t seen = visit(slots[slot]);
      if (seen == position || seen == 0) return seen == 0 ? Found::absent : Found::present;
      slot = slot + 1 == static_cast<std::uint32_t>(slots.size()) ? 0 : slot + 1;
    }
    return Found::no_room;
  }
};

/// What the kernels report. The host fetches all of it in one copy.
struct FrontierCounters {
  /// Each warp adds to one of these, so that warps seldom meet.
  static constexpr std::size_t jump_sums = 62;

  std::uint64_t kept;
  std::uint64_t has_overflowed;
  std::uint64_t jumps[jump_sums];  // NOLINT(*-avoid-c-arrays): device code cannot call std::array.
};

/// Adds to the set the neighbours of each position, which has a lane to itself.
template <class Expander>
struct InsertNeighbours {
  DeviceSpan<Expander> expander;
  Keys positions;
  SetPart set;
  DeviceSpan<FrontierCounters> counters;
  bool forwards;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    FrontierCounters& report = counters[0];
    if (warp::once([&] { return load_atomically(report.has_overflowed); }) != 0) return;
    const std::uint32_t jumps = warp::sum([&](int lane) {
      std::uint32_t count = 0;
      const std::size_t index = (i * warp::size) + lane;
      if (index >= positions.size()) return count;
      bool has_room = true;
      expander[0].expand(positions[index], forwards, [&](std::uint64_t neighbour) {
        has_room = has_room && set.insert(neighbour);
        ++count;
      });
      if (!has_room) fill_atomically(report.has_overflowed, 1);
      return count;
    });
    warp::once(
        [&] { return add_atomically(report.jumps[i % FrontierCounters::jump_sums], jumps); });
  }
};

struct IsFilled {
  PUZZLEBENCH_DEVICE bool operator()(std::uint64_t slot) const { return slot != 0; }
};

struct IsInSet {
  SetPart set;

  PUZZLEBENCH_DEVICE bool operator()(std::uint64_t position) const {
    return position != 0 && set.contains(position);
  }
};

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
/// Copies the keys that `is_kept` accepts to the start of `kept`, in any order, and counts them.
/// Zero is never accepted.
template <class IsKept>
struct KeepKeys {
  /// A warp takes this many keys for each lane, and claims room for them all at once.
  static constexpr int rows = 8;

  Keys keys;
  IsKept is_kept;
  Keys kept;
  std::uint64_t counted_before;
  DeviceSpan<FrontierCounters> counters;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    warp::PerLane<std::uint64_t> held[rows];
    std::uint32_t keepers[rows];
    PUZZLEBENCH_UNROLL
    for (int row = 0; row < rows; ++row) {
      held[row] = warp::each([&](int lane) -> std::uint64_t {
        const std::size_t index = (((i * rows) + row) * warp::size) + lane;
        return index < keys.size() ? keys[index] : 0;
      });
    }
    int count = 0;
    PUZZLEBENCH_UNROLL
    for (int row = 0; row < rows; ++row) {
      keepers[row] = warp::ballot([&](int lane) { return is_kept(held[row][lane]); });
      count += popcount32(keepers[row]);
    }
    if (count == 0) return;
    std::uint64_t next =
        warp::once([&] { return add_atomically(counters[0].kept, count); }) - counted_before;
    PUZZLEBENCH_UNROLL
    for (int row = 0; row < rows; ++row) {
      warp::each([&](int lane) {
        const std::uint32_t own = 1U << lane;
        if ((keepers[row] & own) != 0)
          kept[next + popcount32(keepers[row] & (own - 1))] = held[row][lane];
      });
      next += popcount32(keepers[row]);
    }
  }
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
