#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cpu/brainvita/symmetry.hpp"

namespace puzzlebench::brainvita::detail {

/// A value for every pattern of pegs on `cells`, indexed by the pattern's packed bits: `empty`
/// combined with `of_cell(cell)` for each peg. Each entry costs one operation.
template <class Value, class OfCell, class Combine = std::bit_xor<>>
[[nodiscard]] std::vector<Value> pattern_table(Cells cells, Value empty, OfCell of_cell,
                                               Combine combine = {}) {
  std::vector<Value> table(bit(popcount(cells)), empty);
  Value* const entries = table.data();
  std::size_t filled = 1;
  for (const int cell : SetBits(cells)) {
    const auto unit = static_cast<Value>(of_cell(cell));
    for (std::size_t i = 0; i < filled; ++i)
      entries[filled + i] = static_cast<Value>(combine(entries[i], unit));
    filled *= 2;
  }
  return table;
}

/// The image of every pattern on `cells`, which `symmetry` maps onto themselves.
template <class Pattern>
[[nodiscard]] std::vector<Pattern> image_table(Cells cells, const Symmetry& symmetry) {
  return pattern_table(cells, Pattern{0},
                       [&](int cell) { return gather_bits(symmetry(bit(cell)), cells); });
}

}  // namespace puzzlebench::brainvita::detail
