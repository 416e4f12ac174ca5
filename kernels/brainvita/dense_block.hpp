#pragma once

#include <cstdint>

#include "kernels/host_device.hpp"

namespace puzzlebench::device::dense {

/// 512 positions, as one thread holds them in its registers.
struct alignas(16) Block {
  static constexpr int word_count = 8;
  static constexpr int index_bits = 9;

  std::uint64_t word[word_count];  // NOLINT(*-avoid-c-arrays): device code cannot call std::array.

  template <class Make>
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static Block from(Make make) {
    return {{make(0), make(1), make(2), make(3), make(4), make(5), make(6), make(7)}};
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static Block single(int index) {
    return from([=](int i) { return i == index / 64 ? std::uint64_t{1} << (index % 64) : 0; });
  }

  PUZZLEBENCH_HOST_DEVICE Block operator&(const Block& b) const {
    return from([&](int i) { return word[i] & b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE Block operator|(const Block& b) const {
    return from([&](int i) { return word[i] | b.word[i]; });
  }
  PUZZLEBENCH_HOST_DEVICE Block operator^(const Block& b) const {
    return from([&](int i) { return word[i] ^ b.word[i]; });
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE bool empty() const {
    return (word[0] | word[1] | word[2] | word[3] | word[4] | word[5] | word[6] | word[7]) == 0;
  }

  /// Moves bit i to bit i XOR `pattern`.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Block flipped(unsigned pattern) const {
    Block bits = *this;
    bits.swap_if<1>(pattern);
    bits.swap_if<2>(pattern);
    bits.swap_if<4>(pattern);
    bits.swap_if<8>(pattern);
    bits.swap_if<16>(pattern);
    bits.swap_if<32>(pattern);
    bits.swap_if<64>(pattern);
    bits.swap_if<128>(pattern);
    bits.swap_if<256>(pattern);
    return bits;
  }

 private:
  /// Swaps neighbouring groups of `Size` bits, if `pattern` has that bit.
  template <unsigned Size>
  PUZZLEBENCH_HOST_DEVICE void swap_if(unsigned pattern) {
    if ((pattern & Size) == 0) return;
    if constexpr (Size >= 64) {
      *this = from([&](int i) { return word[i ^ (Size / 64)]; });
    } else {
      constexpr std::uint64_t lower = ~std::uint64_t{0} / ((std::uint64_t{1} << Size) + 1);
      *this =
          from([&](int i) { return ((word[i] & lower) << Size) | ((word[i] >> Size) & lower); });
    }
  }
};

}  // namespace puzzlebench::device::dense
