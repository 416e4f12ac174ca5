#pragma once

#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/samegame/cell_set.hpp"

namespace puzzlebench::samegame::detail {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.

/// A CellSet laid out for a GPU's 32-bit registers. The cells are dealt to eight words in turn, so
/// cell number n is bit n / 8 of word n % 8. A word thus holds two rows, eight apart, with their
/// cells alternating.
///
///     word 2 | c k  s ..
///     word 1 | b j  r ..       Column 0 is a to p from the bottom up, and column 1 starts at q.
///     word 0 | a i  q ..
///        bit   0 1  2 3
///
/// Moving a set up or down then only renames seven of the registers, and moving it sideways needs
/// no mask. That halves the cost of letting cells fall, which is most of a move.
struct StripedSet {
  static constexpr int word_count = 8;
  static constexpr std::uint32_t lower_rows = 0x55555555;

  std::uint32_t word[word_count];

  template <class Make>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static StripedSet from(Make make) {
    return {{make(0), make(1), make(2), make(3), make(4), make(5), make(6), make(7)}};
  }
  [[nodiscard]] static StripedSet of(const CellSet& cells) {
    StripedSet set{};
    for (int i = 0; i < CellSet::word_count; ++i) {
      for (const int k : SetBits(cells.word[i])) set.word[k % 8] |= 1U << ((8 * i) + (k / 8));
    }
    return set;
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static StripedSet columns_before(int column) {
    return from([=](int /*i*/) { return (1U << (2 * column)) - 1; });
  }

  PUZZLEBENCH_HOST_DEVICE StripedSet operator&(const StripedSet& b) const {
    return from([&](int i) { return word[i] & b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE StripedSet operator|(const StripedSet& b) const {
    return from([&](int i) { return word[i] | b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE StripedSet operator^(const StripedSet& b) const {
    return from([&](int i) { return word[i] ^ b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE StripedSet operator-(const StripedSet& b) const {
    return from([&](int i) { return word[i] & ~b.word[i]; });
  }
  /// The set if `is_kept`, and otherwise the empty one. It takes no branch.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet only_if(bool is_kept) const {
    return from([&](int i) { return is_kept ? word[i] : 0; });
  }

  // The set, moved by one cell.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet up() const {
    return from([&](int i) { return i > 0 ? word[i - 1] : (word[7] & lower_rows) << 1U; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet down() const {
    return from([&](int i) { return i < 7 ? word[i + 1] : (word[0] >> 1U) & lower_rows; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet left() const {
    return from([&](int i) { return word[i] >> 2U; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet right() const {
    return from([&](int i) { return word[i] << 2U; });
  }

  /// In each column, the cells under its lowest member, or all if it has none.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet under_lowest() const {
    std::uint32_t met = (merged() & lower_rows) << 1U;
    return from([&](int i) { return ~(met |= word[i]); });
  }

  /// The set spread through the links of Links<StripedSet>, in one sweep up and to the right and
  /// one down and to the left. Each row builds on the last, so this gets much further than a step
  /// in every direction does, for the same work.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet spread(const StripedSet& upwards,
                                                          const StripedSet& rightwards) const {
    StripedSet cells = *this;
    PUZZLEBENCH_UNROLL
    for (int i = 0; i < word_count; ++i) {
      cells.word[i] |= (cells & upwards).up().word[i];
      cells.word[i] |= (cells & rightwards).right().word[i];
    }
    PUZZLEBENCH_UNROLL
    for (int i = word_count - 1; i >= 0; --i) {
      cells.word[i] |= (cells.down() & upwards).word[i];
      cells.word[i] |= (cells.left() & rightwards).word[i];
    }
    return cells;
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE bool empty() const { return merged() == 0; }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int size() const { return counts().sum_under(~0U); }

  /// A bit for each column that has a member.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE unsigned columns() const {
    std::uint32_t found = (merged() | (merged() >> 1U)) & lower_rows;
    found = (found | (found >> 1U)) & 0x33333333U;
    found = (found | (found >> 2U)) & 0x0f0f0f0fU;
    found = (found | (found >> 4U)) & 0x00ff00ffU;
    return (found | (found >> 8U)) & 0xffffU;
  }

  /// The member that has `rank` others before it, alone. It is empty if there is no such member.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE StripedSet only_member(int rank) const {
    // A binary search finds the bit, and then a walk through the words finds the cell.
    const Counts by_bit = counts();
    std::uint32_t chosen = 1;
    int before = 0;
    PUZZLEBENCH_UNROLL
    for (unsigned stride = 16; stride > 0; stride /= 2) {
      const int passed = by_bit.sum_under((chosen << stride) - 1);
      before = passed <= rank ? passed : before;
      chosen = passed <= rank ? chosen << stride : chosen;
    }
    return from([&](int i) {
      const std::uint32_t cell = before == rank ? word[i] & chosen : 0;
      before += (word[i] & chosen) != 0 ? 1 : 0;
      return cell;
    });
  }

 private:
  /// For each of the 32 bits, how many words have it, as the four digits of a binary number.
  struct Counts {
    std::uint32_t ones;
    std::uint32_t twos;
    std::uint32_t fours;
    std::uint32_t eights;

    [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int sum_under(std::uint32_t mask) const {
      return popcount32(ones & mask) + (2 * popcount32(twos & mask)) +
             (4 * popcount32(fours & mask)) + (8 * popcount32(eights & mask));
    }
  };

  /// It adds the words with carry-save adders, since a GPU counts bits at a quarter of its speed.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Counts counts() const {
    const auto add = [](std::uint32_t& sum, std::uint32_t x, std::uint32_t y) {
      const std::uint32_t carry = (x & y) | (sum & (x ^ y));
      sum ^= x ^ y;
      return carry;
    };
    Counts sum{word[0], 0, 0, 0};
    sum.twos = add(sum.ones, word[1], word[2]);
    const std::uint32_t second_two = add(sum.ones, word[3], word[4]);
    const std::uint32_t third_two = add(sum.ones, word[5], word[6]);
    sum.fours = add(sum.twos, second_two, third_two);
    sum.eights = add(sum.fours, add(sum.twos, add(sum.ones, word[7], 0), 0), 0);
    return sum;
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t merged() const {
    return word[0] | word[1] | word[2] | word[3] | word[4] | word[5] | word[6] | word[7];
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::samegame::detail
