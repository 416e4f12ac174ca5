#pragma once

#include "cpu/sliding/core/board.hpp"
#include "kernels/bits.hpp"
#include "kernels/sliding/cohort_index.hpp"

namespace puzzlebench::sliding::detail {

[[nodiscard]] constexpr CellMask cell_bit(int cell) { return CellMask{1} << cell; }

/// The number of `cells` that come before `cell`.
[[nodiscard]] inline int rank_among(CellMask cells, int cell) {
  return popcount(cells & (cell_bit(cell) - 1));
}

/// Which cells of a board of up to `max_table_cells` touch each other.
class Grid {
 public:
  explicit Grid(Shape shape)
      : cols_(shape.cols), all_(static_cast<CellMask>(low_bits(shape.cells()))) {
    for (int row = 0; row < shape.rows; ++row) first_column_ |= cell_bit(row * shape.cols);
  }

  [[nodiscard]] CellMask all() const { return all_; }

  [[nodiscard]] CellMask with_neighbours(CellMask cells) const {
    return all_ & (cells | (cells << cols_) | (cells >> cols_) | ((cells << 1U) & ~first_column_) |
                   ((cells & ~first_column_) >> 1U));
  }

  /// The cells that the blank can reach without entering any that is taken.
  [[nodiscard]] CellMask region_around(CellMask taken, int blank) const {
    for (CellMask region = cell_bit(blank);;) {
      const CellMask grown = with_neighbours(region) & ~taken;
      if (grown == region) return region;
      region = grown;
    }
  }

 private:
  int cols_;
  CellMask all_;
  CellMask first_column_ = 0;
};

}  // namespace puzzlebench::sliding::detail
