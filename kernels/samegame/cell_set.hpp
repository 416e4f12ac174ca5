#pragma once

#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/host_device.hpp"

namespace puzzlebench::samegame {

inline constexpr int bitboard_side = 16;
inline constexpr int bitboard_planes = 3;
/// Colour 0 is an empty cell.
inline constexpr int bitboard_colours = (1 << bitboard_planes) - 1;

/// A set of cells on a board of up to 16 x 16, in plain words. Each column is a 16-bit lane with
/// its bottom cell in bit 0, and cell number 16 x column + height is the bit of that number.
///
///     bit 2 | c f
///     bit 1 | b e
///     bit 0 | a d
///      lane   0 1
struct CellSet {
  static constexpr int word_count = 4;
  static constexpr std::uint64_t bottoms = 0x0001000100010001;
  static constexpr std::uint64_t tops = bottoms << 15U;

  std::uint64_t word[word_count];  // NOLINT(*-avoid-c-arrays): device code cannot call std::array.

  template <class Make>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static CellSet from(Make make) {
    return {{make(0), make(1), make(2), make(3)}};
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static CellSet single(int cell) {
    return from([=](int i) { return i == cell / 64 ? bit(cell % 64) : 0; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static CellSet columns_before(int column) {
    return from([=](int i) { return column <= 4 * i ? 0 : low_bits(16 * (column - (4 * i))); });
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE const CellSet& plain() const { return *this; }

  PUZZLEBENCH_HOST_DEVICE CellSet operator&(CellSet b) const {
    return from([&](int i) { return word[i] & b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE CellSet operator|(CellSet b) const {
    return from([&](int i) { return word[i] | b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE CellSet operator^(CellSet b) const {
    return from([&](int i) { return word[i] ^ b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE CellSet operator-(CellSet b) const {
    return from([&](int i) { return word[i] & ~b.word[i]; });
  }

  // The set, moved by one cell.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE CellSet up() const {
    return from([&](int i) { return (word[i] << 1U) & ~bottoms; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE CellSet down() const {
    return from([&](int i) { return (word[i] >> 1U) & ~tops; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE CellSet left() const {
    return from([&](int i) { return (word[i] >> 16U) | (i < 3 ? word[i + 1] << 48U : 0); });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE CellSet right() const {
    return from([&](int i) { return (word[i] << 16U) | (i > 0 ? word[i - 1] >> 48U : 0); });
  }

  /// In each column, the cells under its lowest member, or all if it has none.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE CellSet under_lowest() const {
    // The top bit stops a borrow at its lane. It survives unless the lane's other bits are clear.
    return from([&](int i) { return (((word[i] | tops) - bottoms) ^ tops) & ~word[i]; });
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE bool empty() const {
    return (word[0] | word[1] | word[2] | word[3]) == 0;
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int size() const {
    return popcount(word[0]) + popcount(word[1]) + popcount(word[2]) + popcount(word[3]);
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint16_t column(int x) const {
    return static_cast<std::uint16_t>(word[x / 4] >> (16 * (x % 4)));
  }

  /// A bit for each column that has a member.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE unsigned columns() const {
    unsigned found = 0;
    for (int i = 0; i < word_count; ++i) {
      const std::uint64_t flags = ((((word[i] & ~tops) + ~tops) | word[i]) & tops) >> 15U;
      found |= static_cast<unsigned>((flags * 0x0001000200040008) >> 48U) << (4 * i);
    }
    return found;
  }

  /// The number of the member that has `rank` others before it.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int member(int rank) const {
    std::uint64_t bits = word[0];
    int first = 0;
    for (int i = 1; i < word_count; ++i) {
      const bool later = first == 64 * (i - 1) && rank >= popcount(bits);
      rank -= later ? popcount(bits) : 0;
      first += later ? 64 : 0;
      bits = later ? word[i] : bits;
    }
    for (; rank > 0; --rank) bits &= bits - 1;
    return first + lowest_bit(bits);
  }
};

/// A board as bit planes: plane k holds the cells whose colour has bit k.
struct Planes {
  CellSet plane[bitboard_planes];  // NOLINT(*-avoid-c-arrays): as above.
};

}  // namespace puzzlebench::samegame
