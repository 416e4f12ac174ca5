#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/brainvita/core/board.hpp"

namespace puzzlebench::brainvita::detail {

/// A function of a position that is the XOR of its values on single pegs, by a table for each byte.
class LinearMap {
 public:
  template <class OfCell>
  LinearMap(int cells, OfCell of_cell) : tables_((cells + 7) / 8) {
    for (int cell = 0; cell < cells; ++cell) {
      auto& table = tables_[cell / 8];
      const std::uint64_t unit = of_cell(cell);
      for (std::size_t low = 0, step = bit(cell % 8); low < step; ++low)
        table[step + low] = table[low] ^ unit;
    }
  }

  [[nodiscard]] std::uint64_t operator()(Cells position) const {
    std::uint64_t value = 0;
    for (const auto& table : tables_) {
      value ^= table[position & 0xffU];
      position >>= 8U;
    }
    return value;
  }

 private:
  std::vector<std::array<std::uint64_t, 256>> tables_;
};

}  // namespace puzzlebench::brainvita::detail
