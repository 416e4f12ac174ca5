// Draws a beam towards the best game so far.
//
// A move changes only a few columns, so a good game is made of good ideas in different parts of the
// board. A position gets some points for each pair of neighbouring columns that the best game also
// passed through. So a beam keeps most of those ideas, in any order, while it tries new ones.
#pragma once

#include <cstdint>

#include "kernels/samegame/hashes.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
namespace puzzlebench::samegame::detail {

/// With nothing added, it gives every position 0.
class Guide {
 public:
  static constexpr int points_per_pair = 14;

  /// Takes a position of the game to follow.
  template <class Frame>
  void add(const Planes<Frame>& planes) {
    const ColumnHashes<Frame> hashes(planes);
    for (int x = 0; x < Frame::side; ++x) is_known_[slot_of(hashes, x)] = 1;
  }

  template <class Frame>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::int32_t points_for(const Planes<Frame>& planes) const {
    return points_for(ColumnHashes<Frame>(planes));
  }

  template <class Frame>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::int32_t points_for(
      const ColumnHashes<Frame>& hashes) const {
    std::uint32_t slots[Frame::side];
    PUZZLEBENCH_VECTORISE
    for (int x = 0; x < Frame::side; ++x) slots[x] = slot_of(hashes, x);
    std::int32_t pairs = 0;
    for (const std::uint32_t slot : slots) pairs += is_known_[slot];
    return points_per_pair * pairs;
  }

 private:
  /// A game has a few hundred pairs, so about one other pair in a hundred shares a slot with one.
  static constexpr int slot_bits = 15;

  template <class Frame>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static std::uint32_t slot_of(
      const ColumnHashes<Frame>& hashes, int x) {
    return ((hashes.of[x] * 0x27d4eb2fU) + hashes.of[x + 1]) >> (32 - slot_bits);
  }

  std::uint8_t is_known_[1 << slot_bits] = {};
};

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
