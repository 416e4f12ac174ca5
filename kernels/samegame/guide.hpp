// Draws a beam towards the best game so far.
//
// A move changes only a few columns, so a good game is made of good ideas in different parts of the
// board. A position gets some points for each pair of neighbouring columns that the best game also
// passed through. So a beam keeps most of those ideas, in any order, while it tries new ones.
#pragma once

#include <cstdint>

#include "kernels/samegame/column_words.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
namespace puzzlebench::samegame::detail {

/// With nothing added, it gives every position 0.
class Guide {
 public:
  static constexpr int points_per_pair = 14;

  /// Takes a position of the game to follow.
  void add(const Planes& planes) {
    for (const std::uint32_t slot : pairs_of(planes).slots) points_[slot] = points_per_pair;
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::int32_t points_for(const Planes& planes) const {
    std::int32_t points = 0;
    for (const std::uint32_t slot : pairs_of(planes).slots) points += points_[slot];
    return points;
  }

 private:
  /// A game has a few hundred pairs, so about one other pair in a hundred shares a slot with one.
  static constexpr int slot_bits = 15;

  struct Pairs {
    std::uint32_t slots[bitboard_side];
  };

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static Pairs pairs_of(const Planes& planes) {
    const ColumnWords columns = ColumnWords::of(planes);
    std::uint32_t hashes[bitboard_side + 1] = {};
    for (int x = 0; x < bitboard_side; ++x) hashes[x] = columns.hash(x);
    Pairs pairs;
    for (int x = 0; x < bitboard_side; ++x)
      pairs.slots[x] = ((hashes[x] * 0x27d4eb2fU) + hashes[x + 1]) >> (32 - slot_bits);
    return pairs;
  }

  std::uint8_t points_[1 << slot_bits] = {};
};

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
