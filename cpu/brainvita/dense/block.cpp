#include "cpu/brainvita/dense/block.hpp"

#include <algorithm>

namespace puzzlebench::brainvita::detail {
namespace {

std::uint8_t flip_within_byte(unsigned byte, unsigned pattern) {
  unsigned flipped = 0;
  for (const int index : SetBits(byte)) flipped |= 1U << (index ^ pattern);
  return static_cast<std::uint8_t>(flipped);
}

}  // namespace

Flip::Flip(unsigned flipped) : pattern(flipped) {
  for (unsigned byte = 0; byte < block_bytes; ++byte)
    byte_sources[byte] = static_cast<std::uint8_t>(byte ^ (pattern / 8));
  for (unsigned byte = 0; byte < lane_bytes; ++byte) {
    low_nibbles[byte] = flip_within_byte(byte, pattern % 8);
    high_nibbles[byte] = flip_within_byte(byte << 4U, pattern % 8);
  }
}

std::array<std::uint16_t, block_bits> IndexMap::table() const {
  std::array<std::uint16_t, block_bits> images{offset};
  std::size_t filled = 1;
  for (const std::uint16_t unit : units) {
    for (std::size_t i = 0; i < filled; ++i) images[filled + i] = images[i] ^ unit;
    filled *= 2;
  }
  return images;
}

Shuffle make_shuffle(const IndexMap& sources) {
  const auto table = sources.table();
  // The map is affine, so every lane draws on the same lanes relative to its first bit's.
  std::uint64_t lane_offsets = 0;
  for (int index = 0; index < lane_bits; ++index)
    lane_offsets |= bit((table[index] ^ table[0]) / lane_bits);

  Shuffle shuffle;
  for (std::size_t index = 0; index < block_bits; ++index) {
    shuffle.whole.byte_sources[index % 8][index / 8] = static_cast<std::uint8_t>(table[index] / 8);
    shuffle.whole.bit_sources[index % 8][index / 8] =
        static_cast<std::uint8_t>(1U << (table[index] % 8));
  }
  shuffle.whole.keeps_bytes =
      std::ranges::count(shuffle.whole.byte_sources, shuffle.whole.byte_sources[0]) == 8;
  for (const int lane_offset : SetBits(lane_offsets)) {
    ShufflePass& pass = lane_offset == 0 ? shuffle.first : shuffle.more.emplace_back();
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      const int source_lane = (table[lane * lane_bits] / lane_bits) ^ lane_offset;
      pass.lane_sources[lane] = static_cast<std::uint8_t>(source_lane);
      for (std::size_t byte = lane * lane_bytes; byte < (lane + 1) * lane_bytes; ++byte) {
        for (std::size_t round = 0; round < 8; ++round) {
          const int source = table[(8 * byte) + round];
          pass.byte_sources[round][byte] = source / lane_bits == source_lane
                                               ? static_cast<std::uint8_t>(source / 8 % lane_bytes)
                                               : ShufflePass::no_byte;
          pass.bit_sources[round][byte] = static_cast<std::uint8_t>(1U << (source % 8));
        }
      }
    }
    pass.keeps_bytes = std::ranges::count(pass.byte_sources, pass.byte_sources[0]) == 8;
  }
  return shuffle;
}

}  // namespace puzzlebench::brainvita::detail
