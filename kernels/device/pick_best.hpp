// Lets one warp pick the best few of some items, which needs no sort and no launch of its own.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/device/memory.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// The items are cut into buckets of one size, and each gives up its `wanted` best. If a hash dealt
/// them to their buckets, those are nearly the best of all.
struct Buckets {
  static constexpr unsigned index_bits = 12;

  std::uint32_t size;    ///< Under 2^`index_bits`.
  std::uint32_t wanted;  ///< Up to a warp's size.
  /// Scratch, with a word for each item. A lane reads only the words that it wrote.
  DeviceSpan<std::uint32_t> keys;

  /// Calls `take(item, place)` for the bucket's best items, and `leave_empty(place)` if it has too
  /// few. `merit(item)` is under 2^20, and 0 for an item that is absent. Items and places are
  /// numbered through all the buckets.
  template <class Merit, class Take, class LeaveEmpty>
  PUZZLEBENCH_DEVICE void pick_best(std::size_t bucket, Merit merit, Take take,
                                    LeaveEmpty leave_empty) const {
    assert(size < 1U << index_bits && wanted <= warp::size);
    const std::size_t first = bucket * size;
    warp::each([&](int lane) {
      PUZZLEBENCH_NO_UNROLL
      for (std::uint32_t i = lane; i < size; i += warp::size) {
        const std::uint32_t own = merit(first + i);
        keys[first + i] = own == 0 ? 0 : (own << index_bits) | i;
      }
    });
    const std::uint32_t least = least_key_taken(first);
    std::uint32_t taken = 0;
    PUZZLEBENCH_NO_UNROLL
    for (std::uint32_t row = 0; row < size; row += warp::size) {
      const std::uint32_t takers = warp::ballot(
          [&](int lane) { return row + lane < size && keys[first + row + lane] >= least; });
      warp::each([&](int lane) {
        const std::uint32_t own = 1U << lane;
        if ((takers & own) != 0)
          take(first + row + lane, (bucket * wanted) + taken + popcount32(takers & (own - 1)));
      });
      taken += popcount32(takers);
    }
    warp::each([&](int lane) {
      if (taken + lane < wanted) leave_empty((bucket * wanted) + taken + lane);
    });
  }

 private:
  /// A binary search, from the top bit down. No two items have the same key.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint32_t least_key_taken(std::size_t first) const {
    std::uint32_t least = 0;
    PUZZLEBENCH_NO_UNROLL
    for (std::uint32_t step = 1U << 31U; step > 0; step /= 2) {
      const std::uint32_t passing = warp::sum([&](int lane) {
        std::uint32_t count = 0;
        for (std::uint32_t i = lane; i < size; i += warp::size)
          count += keys[first + i] >= least + step ? 1 : 0;
        return count;
      });
      if (passing >= wanted) least += step;
      if (passing == wanted) break;
    }
    return least == 0 ? 1 : least;
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
