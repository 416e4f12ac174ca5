// Blocks in registers, for the sources that are compiled once per instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "cpu/brainvita/dense/block.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, block_bytes>;
/// One, two or all four lanes of a block.
using Part = hn::Vec<ByteTag>;

inline constexpr ByteTag bytes;
inline constexpr std::size_t part_bytes = hn::MaxLanes(bytes);
inline constexpr std::size_t block_parts = block_bytes / part_bytes;

/// A whole block.
struct Bits {
  Part part[block_parts];  // NOLINT(*-avoid-c-arrays): std::array would drop Part's attributes.
};

/// The block whose i-th part is `make(i)`.
template <class Make>
HWY_INLINE Bits from_parts(Make make) {
  if constexpr (block_parts == 1) {
    return {{make(0)}};
  } else if constexpr (block_parts == 2) {
    return {{make(0), make(1)}};
  } else {
    return {{make(0), make(1), make(2), make(3)}};
  }
}

/// `Stored` is a Block or BlockBytes, aligned as a Block.
template <class Stored>
HWY_INLINE Part load_part(const Stored& stored, std::size_t part) {
  static_assert(sizeof(Stored) == block_bytes);
  return hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(&stored) + (part * part_bytes));
}

HWY_INLINE void store_part(Part bits, Block& block, std::size_t part) {
  hn::Store(bits, bytes, reinterpret_cast<std::uint8_t*>(&block) + (part * part_bytes));
}

HWY_INLINE Bits load(const Block& block) {
  return from_parts([&](std::size_t i) { return load_part(block, i); });
}

HWY_INLINE void store(const Bits& bits, Block& block) {
  for (std::size_t i = 0; i < block_parts; ++i) store_part(bits.part[i], block, i);
}

HWY_INLINE void prefetch(const Block* blocks, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(blocks + i);
}

HWY_INLINE Bits no_bits() {
  return from_parts([](std::size_t /*part*/) { return hn::Zero(bytes); });
}
HWY_INLINE Bits operator&(const Bits& a, const Bits& b) {
  return from_parts([&](std::size_t i) { return hn::And(a.part[i], b.part[i]); });
}
HWY_INLINE Bits operator|(const Bits& a, const Bits& b) {
  return from_parts([&](std::size_t i) { return hn::Or(a.part[i], b.part[i]); });
}
HWY_INLINE Bits operator^(const Bits& a, const Bits& b) {
  return from_parts([&](std::size_t i) { return hn::Xor(a.part[i], b.part[i]); });
}

HWY_INLINE void add_to(Block& block, const Bits& bits) { store(load(block) | bits, block); }

HWY_INLINE bool is_empty(const Bits& bits) {
  Part merged = bits.part[0];
  for (std::size_t i = 1; i < block_parts; ++i) merged = hn::Or(merged, bits.part[i]);
  return hn::AllTrue(bytes, hn::Eq(merged, hn::Zero(bytes)));
}

#if HWY_MAX_BYTES == 64

HWY_INLINE Part bytes_of(const Block& block, Part sources) {
  return {_mm512_permutexvar_epi8(sources.raw, load_part(block, 0).raw)};
}

/// Returns the function that loads a part of a block, with its bytes moved as `flip` says.
HWY_INLINE auto byte_mover(const Flip& flip) {
  return [from = load_part(flip.byte_sources, 0)](const Block& block, std::size_t /*part*/) {
    return bytes_of(block, from);
  };
}

template <bool KeepsBytes>
HWY_INLINE Bits shuffled(const Block& block, const ShufflePass& pass) {
  Part result = hn::Zero(bytes);
  for (std::size_t round = 0; round < 8; ++round) {
    const Part fetched = bytes_of(block, load_part(pass.byte_sources[KeepsBytes ? 0 : round], 0));
    const __mmask64 is_set =
        _mm512_test_epi8_mask(fetched.raw, load_part(pass.bit_sources[round], 0).raw);
    result.raw = _mm512_mask_add_epi8(result.raw, is_set, result.raw,
                                      hn::Set(bytes, static_cast<std::uint8_t>(1U << round)).raw);
  }
  return {{result}};
}

HWY_INLINE Bits shuffled(const Block& block, const Shuffle& shuffle) {
  return shuffle.whole.keeps_bytes ? shuffled<true>(block, shuffle.whole)
                                   : shuffled<false>(block, shuffle.whole);
}

#else

/// A part of the block whose k-th lane is lane `source_of(k)` of `block`. Moving lanes as they are
/// loaded leaves the shuffle units free.
template <class SourceOf>
HWY_INLINE Part load_lanes(const Block& block, std::size_t part, SourceOf source_of) {
  const auto lane = [&](std::size_t target) {
    return hn::Load(hn::Full128<std::uint8_t>(), reinterpret_cast<const std::uint8_t*>(&block) +
                                                     (source_of(target) * lane_bytes));
  };
#if HWY_MAX_BYTES >= 32
  return hn::Combine(bytes, lane((2 * part) + 1), lane(2 * part));
#else
  return lane(part);
#endif
}

HWY_INLINE auto byte_mover(const Flip& flip) {
  const Part from =
      hn::And(hn::LoadDup128(bytes, flip.byte_sources.data()), hn::Set(bytes, lane_bytes - 1));
  const std::size_t lane_pattern = flip.pattern / lane_bits;
  return [=](const Block& block, std::size_t part) {
    const Part lanes =
        load_lanes(block, part, [=](std::size_t lane) { return lane ^ lane_pattern; });
    return hn::TableLookupBytes(lanes, from);
  };
}

template <bool KeepsBytes>
HWY_INLINE Bits shuffled(const Block& block, const ShufflePass& pass) {
  return from_parts([&](std::size_t i) {
    const Part source = load_lanes(
        block, i, [&](std::size_t lane) { return std::size_t{pass.lane_sources[lane]}; });
    Part result = hn::Zero(bytes);
    for (std::size_t round = 0; round < 8; ++round) {
      const Part fetched =
          hn::TableLookupBytesOr0(source, load_part(pass.byte_sources[KeepsBytes ? 0 : round], i));
      const auto is_set = hn::TestBit(fetched, load_part(pass.bit_sources[round], i));
      // Averaging an even byte with 0 or 255 shifts it down and brings 0 or 1 in at the top.
      result = hn::AverageRound(result, hn::VecFromMask(bytes, is_set));
    }
    return result;
  });
}

HWY_INLINE Bits shuffled(const Block& block, const Shuffle& shuffle) {
  Bits result = shuffle.first.keeps_bytes ? shuffled<true>(block, shuffle.first)
                                          : shuffled<false>(block, shuffle.first);
  for (const ShufflePass& pass : shuffle.more) result = result | shuffled<false>(block, pass);
  return result;
}

#endif

/// Calls `loop(flipped)`, where `flipped(block)` loads a block and carries out `flip`. The loop is
/// compiled twice, so that a flip that leaves bytes whole does not pay for the rest.
template <class Loop>
HWY_INLINE void with_flip(const Flip& flip, Loop loop) {
  const auto move_bytes = byte_mover(flip);
  if (flip.pattern % 8 == 0) {
    loop([=](const Block& block) {
      return from_parts([&](std::size_t i) { return move_bytes(block, i); });
    });
    return;
  }
  const Part low_nibbles = hn::LoadDup128(bytes, flip.low_nibbles.data());
  const Part high_nibbles = hn::LoadDup128(bytes, flip.high_nibbles.data());
  loop([=](const Block& block) {
    return from_parts([&](std::size_t i) {
      const Part moved = move_bytes(block, i);
      return hn::Or(hn::TableLookupBytes(low_nibbles, hn::And(moved, hn::Set(bytes, 0x0f))),
                    hn::TableLookupBytes(high_nibbles, hn::ShiftRight<4>(moved)));
    });
  });
}

}  // namespace puzzlebench::brainvita::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
