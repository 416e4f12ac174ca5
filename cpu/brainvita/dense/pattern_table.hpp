#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cpu/brainvita/core/symmetry.hpp"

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

/// The same values from two tables, one for each half of the cells. They stay in the cache however
/// many patterns there are. `Value{}` combines with any value to give that value.
template <class Value, class Combine = std::bit_xor<>>
class SplitTable {
 public:
  template <class OfCell>
  SplitTable(Cells cells, Value empty, OfCell of_cell, Combine combine = {})
      : low_cells_(popcount(cells) / 2) {
    Cells high = cells;
    for (int i = 0; i < low_cells_; ++i) high &= high - 1;
    low_ = pattern_table(cells ^ high, empty, of_cell, combine);
    high_ = pattern_table(high, Value{}, of_cell, combine);
  }

  [[nodiscard]] Value operator[](std::uint32_t pattern) const {
    return static_cast<Value>(
        Combine{}(low_[pattern & (low_.size() - 1)], high_[pattern >> low_cells_]));
  }

 private:
  int low_cells_;
  std::vector<Value> low_;
  std::vector<Value> high_;
};

/// The image of every pattern on `cells`, which `symmetry` maps onto themselves.
template <class Pattern>
[[nodiscard]] std::vector<Pattern> image_table(Cells cells, const Symmetry& symmetry) {
  return pattern_table(cells, Pattern{0},
                       [&](int cell) { return gather_bits(symmetry(bit(cell)), cells); });
}

}  // namespace puzzlebench::brainvita::detail
