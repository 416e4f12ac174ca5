// A block of the bitmap, and descriptions of the two ways in which the sweep rearranges its bits.
// block_simd.hpp carries them out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/bits.hpp"

namespace puzzlebench::brainvita::detail {

inline constexpr int block_bits = 512;
inline constexpr int block_bytes = block_bits / 8;
inline constexpr int block_words = block_bits / 64;
/// Vector instructions shuffle bytes only within a lane of this size.
inline constexpr int lane_bits = 128;
inline constexpr int lane_bytes = lane_bits / 8;
inline constexpr int block_lanes = block_bits / lane_bits;

/// A cache line, with a bit for each pattern of inner pegs that parity allows.
struct alignas(block_bytes) Block {
  std::array<std::uint64_t, block_words> words;

  [[nodiscard]] bool test(unsigned index) const {
    return has_bit(words[index / 64], static_cast<int>(index % 64));
  }
  void set(unsigned index) { words[index / 64] |= bit(static_cast<int>(index % 64)); }

  template <class Operation>
  [[nodiscard]] Block combined(const Block& other, Operation operation) const {
    Block result{};
    for (std::size_t i = 0; i < words.size(); ++i)
      result.words[i] = operation(words[i], other.words[i]);
    return result;
  }
  Block operator&(const Block& other) const {
    return combined(other, [](auto a, auto b) { return a & b; });
  }
  Block operator|(const Block& other) const {
    return combined(other, [](auto a, auto b) { return a | b; });
  }
  Block operator^(const Block& other) const {
    return combined(other, [](auto a, auto b) { return a ^ b; });
  }
  Block operator~() const {
    return combined(*this, [](auto a, auto /*same*/) { return ~a; });
  }
  friend bool operator==(const Block&, const Block&) = default;
};

using BlockBytes = std::array<std::uint8_t, block_bytes>;
using LaneBytes = std::array<std::uint8_t, lane_bytes>;

/// Moves bit i to bit i XOR `pattern`, which is what flipping some inner cells does. The top two
/// bits of the pattern swap lanes, the next four shuffle bytes, and the last three shuffle the bits
/// of each byte, by a table look-up for each nibble.
struct alignas(block_bytes) Flip {
  explicit Flip(unsigned flipped);

  BlockBytes byte_sources{};
  LaneBytes low_nibbles{};
  LaneBytes high_nibbles{};
  unsigned pattern;
};

/// Sends an index to `offset` XOR the `units` of its set bits.
struct IndexMap {
  std::array<std::uint16_t, 9> units{};
  std::uint16_t offset = 0;

  [[nodiscard]] std::array<std::uint16_t, block_bits> table() const;
};

/// Fills each lane from one lane of the source, in eight rounds that each fetch one bit of every
/// byte.
struct alignas(block_bytes) ShufflePass {
  static constexpr std::uint8_t no_byte = 0x80;

  std::array<BlockBytes, 8> byte_sources{};
  std::array<BlockBytes, 8> bit_sources{};  ///< One bit set in each byte.
  std::array<std::uint8_t, block_lanes> lane_sources{};
  bool keeps_bytes = false;  ///< Whether all rounds fetch the same bytes.
};

/// Bit i of a shuffled block is bit `sources(i)`.
struct Shuffle {
  ShufflePass whole;  ///< For AVX-512, which fetches a byte from any lane.
  /// Other instruction sets take the union of these passes. The first is enough if `sources` keeps
  /// lanes together, and is held in place to save a cache miss. Otherwise up to three more follow.
  ShufflePass first;
  std::vector<ShufflePass> more;
};

[[nodiscard]] Shuffle make_shuffle(const IndexMap& sources);

}  // namespace puzzlebench::brainvita::detail
