// Bit operations for host and device. Device code must use these and not <bit>, which nvcc can
// compile to constants without a warning.
#pragma once

#include <cassert>
#include <cstdint>

#include "kernels/host_device.hpp"

namespace puzzlebench {

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE constexpr std::uint64_t bit(int index) {
  assert(index >= 0 && index < 64);
  return std::uint64_t{1} << index;
}

/// A word with its lowest `count` bits set, for `count` from 0 to 64.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE constexpr std::uint64_t low_bits(int count) {
  return count >= 64 ? ~std::uint64_t{0} : bit(count) - 1;
}

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE constexpr bool has_bit(std::uint64_t word, int index) {
  return (word & bit(index)) != 0;
}

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline int popcount(std::uint64_t word) {
#ifdef __CUDA_ARCH__
  return __popcll(word);
#else
  return __builtin_popcountll(word);
#endif
}

/// The same for a 32-bit word, which takes a GPU half the work.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline int popcount32(std::uint32_t word) {
#ifdef __CUDA_ARCH__
  return __popc(word);
#else
  return __builtin_popcount(word);
#endif
}

/// The index of the lowest set bit.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline int lowest_bit(std::uint64_t word) {
  assert(word != 0);
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return __builtin_ctzll(word);
#endif
}

/// The index of the highest set bit, which a GPU finds in one instruction.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline int highest_bit32(std::uint32_t word) {
  assert(word != 0);
#ifdef __CUDA_ARCH__
  return 31 - __clz(static_cast<int>(word));
#else
  return 31 - __builtin_clz(word);
#endif
}

/// Clears the highest set bit, and returns its index.
PUZZLEBENCH_HOST_DEVICE inline int take_highest_bit(std::uint32_t& word) {
  const int index = highest_bit32(word);
  word ^= 1U << index;
  return index;
}

/// The indices of a word's set bits, lowest first: `for (int cell : SetBits(cells))`.
class SetBits {
 public:
  PUZZLEBENCH_HOST_DEVICE explicit SetBits(std::uint64_t word) : rest_(word) {}

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE SetBits begin() const { return *this; }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static SetBits end() { return SetBits(0); }
  PUZZLEBENCH_HOST_DEVICE int operator*() const { return lowest_bit(rest_); }
  PUZZLEBENCH_HOST_DEVICE void operator++() { rest_ &= rest_ - 1; }
  PUZZLEBENCH_HOST_DEVICE bool operator!=(SetBits other) const { return rest_ != other.rest_; }

 private:
  std::uint64_t rest_;
};

/// The bits of `word` under `mask`, packed into the low bits.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint64_t gather_bits(std::uint64_t word,
                                                                       std::uint64_t mask) {
  std::uint64_t packed = 0;
  for (const int index : SetBits(word & mask)) packed |= bit(popcount(mask & low_bits(index)));
  return packed;
}

/// Moves bit i of `word` to bit i XOR `pattern`, of which only the low six bits count. It takes no
/// branch, so a GPU's lanes may each have a pattern of their own.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint64_t xor_bit_indices(std::uint64_t word,
                                                                           unsigned pattern) {
  // This swaps neighbouring runs of `size` bits. A shift by zero leaves the word as it is.
  const auto swap_runs = [pattern](auto bits, unsigned size) {
    using Bits = decltype(bits);
    const Bits lower = ~Bits{0} / ((Bits{1} << size) + 1);
    return ((bits >> (pattern & size)) & lower) | ((bits << (pattern & size)) & ~lower);
  };
  const auto within_bytes = [&](auto bits) {
    return swap_runs(swap_runs(swap_runs(bits, 1), 2), 4);
  };
#ifdef __CUDA_ARCH__
  // A selector has a hexadecimal digit for each byte, which names the byte to take.
  const unsigned selector = 0x3210U ^ (0x1111U * (pattern / 8 % 8));
  const auto low = static_cast<std::uint32_t>(word);
  const auto high = static_cast<std::uint32_t>(word >> 32U);
  return within_bytes(__byte_perm(low, high, selector) |
                      (std::uint64_t{__byte_perm(high, low, selector)} << 32U));
#else
  return within_bytes(swap_runs(swap_runs(swap_runs(word, 8), 16), 32));
#endif
}

/// Picks four of the 32 bytes of eight words. A GPU does that in seven instructions, and so keeps
/// in its registers an array that it indexes by variables.
class BytePicker {
 public:
  /// Makes byte `index`, counted from the lowest of the first word, the result's byte `place`.
  void set(unsigned place, unsigned index) {
    digits_ |= ((index % 8) | ((index / 8) << 16U)) << (4 * place);
  }

  // NOLINTNEXTLINE(*-avoid-c-arrays): device code cannot call std::array.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t from(const std::uint32_t (&words)[8]) const {
#ifdef __CUDA_ARCH__
    const unsigned odd_pair = 0x3210U | ((digits_ >> 14U) & 0x4444U);
    const unsigned upper_half = 0x3210U | ((digits_ >> 15U) & 0x4444U);
    const auto in_half = [&](int first) {
      return __byte_perm(__byte_perm(words[first], words[first + 1], digits_),
                         __byte_perm(words[first + 2], words[first + 3], digits_), odd_pair);
    };
    return __byte_perm(in_half(0), in_half(4), upper_half);
#else
    std::uint32_t picked = 0;
    for (unsigned place = 0; place < 4; ++place) {
      const unsigned digit = digits_ >> (4 * place);
      const unsigned index = (digit % 8) + (8 * ((digit >> 16U) % 4));
      picked |= ((words[index / 4] >> (8 * (index % 4))) & 0xffU) << (8 * place);
    }
    return picked;
#endif
  }

 private:
  /// A hexadecimal digit for each place names a byte of a pair of words. Four more name the pairs.
  std::uint32_t digits_ = 0;
};

/// Scales a uniform word to a number below `bound`, without dividing.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint64_t scale_down(std::uint64_t word,
                                                                      std::uint64_t bound) {
#ifdef __CUDA_ARCH__
  return __umul64hi(word, bound);
#else
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(word) * bound) >> 64U);
#endif
}

}  // namespace puzzlebench
