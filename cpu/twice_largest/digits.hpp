// Reads decimal digits eight at a time, as the bytes of one word (Lemire, "Number parsing at a
// gigabyte per second", 2021).
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace puzzlebench::twice_largest::detail {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t bytes_looked_at = 24;

struct Digits {
  std::int64_t value = 0;
  std::size_t length = 0;
};

/// The number whose digits are the bytes of `word`, with the first in the lowest.
[[nodiscard]] constexpr std::uint64_t value_of_eight(std::uint64_t word) {
  word = ((word * 10) + (word >> 8U)) & 0x00ff00ff00ff00ff;
  word = ((word * 100) + (word >> 16U)) & 0x0000ffff0000ffff;
  return ((word * 10'000) + (word >> 32U)) & 0xffffffff;
}

/// The digits that start `text`, which has `bytes_looked_at` bytes. The length is 0 if there are
/// none, or they might not fit.
[[nodiscard]] inline Digits leading_digits(const char* text) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  constexpr std::size_t most_digits = 19;  // These cannot wrap an unsigned word.
  static constexpr std::array<std::uint64_t, 8> powers{1,      10,      100,       1'000,
                                                       10'000, 100'000, 1'000'000, 10'000'000};
  std::uint64_t value = 0;
  for (std::size_t length = 0; length < bytes_looked_at; length += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, text + length, sizeof(word));
    word ^= '0' * each_byte;
    // A byte above 9 has, or gains, its top bit. A carry spoils only the bytes after it.
    const std::uint64_t others = (word | (word + ((0x80 - 10) * each_byte))) & (0x80 * each_byte);
    if (others == 0) {
      value = (value * 100'000'000) + value_of_eight(word);
      continue;
    }
    const std::size_t count = static_cast<std::size_t>(std::countr_zero(others)) / 8;
    value = (value * powers[count]) + value_of_eight((word << 8U) << (56 - (8 * count)));
    if (length + count > most_digits || value > INT64_MAX) break;
    return {static_cast<std::int64_t>(value), length + count};
  }
  return {};
}

}  // namespace puzzlebench::twice_largest::detail
