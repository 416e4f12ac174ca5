#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cpu/brainvita/dense/block_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::PUZZLEBENCH_ISA {

/// A counter for each bit of a block, stored sideways: plane k holds bit k of all 512 counters.
/// Batches go in through a tree of carry-save adders (Harley and Seal), at five operations a block.
class BitCounters {
 public:
  static constexpr std::size_t batch_depth = 5;
  static constexpr std::size_t batch_size = std::size_t{1} << batch_depth;

  /// Adds 2^plane for each bit of `carry`.
  HWY_INLINE void add(Bits carry, std::size_t plane = 0) {
    for (; !is_empty(carry); ++plane) {
      const Bits before = load(planes_[plane]);
      store(before ^ carry, planes_[plane]);
      carry = carry & before;
    }
    used_ = plane > used_ ? plane : used_;
  }

  /// Adds 2^plane for each bit of a batch of blocks. `part_of(i, part)` gives a part of the i-th.
  template <class Source>
  HWY_INLINE void add_batch(Source part_of, std::size_t plane = 0) {
    Block carries;
    for (std::size_t part = 0; part < block_parts;
         ++part) {            // A part at a time fits the registers.
      Part low[batch_depth];  // NOLINT(*-avoid-c-arrays): as in Bits.
      for (std::size_t k = 0; k < batch_depth; ++k) low[k] = load_part(planes_[plane + k], part);
      store_part(absorb<batch_depth, 0>(low, [&](std::size_t i) { return part_of(i, part); }),
                 carries, part);
      for (std::size_t k = 0; k < batch_depth; ++k) store_part(low[k], planes_[plane + k], part);
    }
    add(load(carries), plane + batch_depth);
  }

  /// Adds the counters of `other` that are in `mask`.
  void add(const BitCounters& other, const Block& mask) {
    for (std::size_t plane = 0; plane < other.used_; ++plane)
      add(load(other.planes_[plane]) & load(mask), plane);
  }

  /// The sum of the counters in `mask`.
  [[nodiscard]] std::uint64_t sum(const Block& mask) const {
    std::uint64_t total = 0;
    for (std::size_t plane = used_; plane-- > 0;) {
      total *= 2;
      for (std::size_t i = 0; i < mask.words.size(); ++i)
        total += popcount(planes_[plane].words[i] & mask.words[i]);
    }
    return total;
  }

 private:
  /// Adds 2^Depth blocks to the lowest Depth planes, and returns the carry out of them.
  template <std::size_t Depth, std::size_t First, class Source>
  static HWY_INLINE Part absorb(Part* low, Source block) {
    if constexpr (Depth == 0) {
      return block(First);
    } else {
      const Part a = absorb<Depth - 1, First>(low, block);
      const Part b = absorb<Depth - 1, First + (std::size_t{1} << (Depth - 1))>(low, block);
      const Part odd = hn::Xor(a, b);
      const Part carry = hn::Or(hn::And(a, b), hn::And(odd, low[Depth - 1]));
      low[Depth - 1] = hn::Xor(low[Depth - 1], odd);
      return carry;
    }
  }

  /// A bitmap has at most 2^40 blocks, and a position fewer than 2^8 jumps.
  std::array<Block, 48> planes_{};
  std::size_t used_ = 0;
};

}  // namespace puzzlebench::brainvita::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
