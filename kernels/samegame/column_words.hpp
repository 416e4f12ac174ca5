#pragma once

#include <cstdint>
#include <cstring>

#include "kernels/samegame/cell_set.hpp"

namespace puzzlebench::samegame::detail {

/// A position, with a word for each column of each bit plane.
struct ColumnWords {
  // NOLINTNEXTLINE(*-avoid-c-arrays): device code cannot call std::array.
  std::uint16_t planes[bitboard_planes][bitboard_side];

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static ColumnWords of(const Planes& planes) {
    static_assert(sizeof(ColumnWords) == sizeof(Planes));
    ColumnWords words;
    std::memcpy(&words, &planes, sizeof(words));
    return words;
  }

  /// It depends on the column's cells, and not on where it stands.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t hash(int x) const {
    return hash(planes[0][x], planes[1][x], planes[2][x]);
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static std::uint32_t hash(std::uint16_t a, std::uint16_t b,
                                                                  std::uint16_t c) {
    const std::uint32_t sum = (a * 0x9e3779b1U) + (b * 0x85ebca77U) + (c * 0xc2b2ae3dU);
    return (sum ^ (sum >> 15U)) * 0x2c1b3c6dU;
  }
};

}  // namespace puzzlebench::samegame::detail
