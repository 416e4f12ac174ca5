#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/sliding/board.hpp"
#include "kernels/bits.hpp"

namespace puzzlebench::sliding::detail {

/// A bit for each cell, or for each tile.
using CellMask = std::uint32_t;

inline constexpr int max_table_cells = 32;
inline constexpr int max_pattern_tiles = 8;

[[nodiscard]] constexpr CellMask cell_bit(int cell) { return CellMask{1} << cell; }

/// The number of `cells` that come before `cell`.
[[nodiscard]] inline int rank_among(CellMask cells, int cell) {
  return popcount(cells & (cell_bit(cell) - 1));
}

/// Numbers the *cosets* of a pattern: which cells its tiles take, and in which connected region of
/// the other cells the blank is. The blank roams its region for free.
class Cosets {
 public:
  /// There must be at most eight regions. A path runs through every cell, so seven tiles never
  /// make more, and eight do not on up to 16 cells.
  Cosets(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] std::uint32_t find(CellMask taken, int blank) const {
    const Placing& placing = placing_of(taken);
    return placing.first + ((placing.planes[0] >> blank) & 1U) +
           (((placing.planes[1] >> blank) & 1U) << 1U) +
           (((placing.planes[2] >> blank) & 1U) << 2U);
  }

  [[nodiscard]] CellMask region_around(CellMask taken, int blank) const;

  /// Calls `visit(taken, region)` for each coset in turn.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_placing([&](CellMask taken) {
      for (CellMask free = all_ & ~taken; free != 0;) {
        const CellMask region = region_around(taken, lowest_bit(free));
        visit(taken, region);
        free ^= region;
      }
    });
  }

  /// Calls `visit(from, to)` for each way in which a tile can slide into the region.
  template <class Visit>
  void for_each_slide(CellMask taken, CellMask region, Visit visit) const {
    for (const int from : SetBits(taken & with_neighbours(region))) {
      for (const int to : SetBits(region & with_neighbours(cell_bit(from)))) visit(from, to);
    }
  }

  /// Every slide changes this. g++ 15 crashes on `popcount(x) % 2` inside a SIMD source.
  [[nodiscard]] unsigned parity_of(CellMask taken) const { return __builtin_parity(taken & dark_); }

 private:
  struct Placing {
    std::uint32_t first;             ///< Its first coset.
    std::array<CellMask, 3> planes;  ///< Plane k has bit k of each free cell's region number.
  };

  /// Placings are in numerical order, so the high cells choose a range and the low ones a place.
  [[nodiscard]] const Placing& placing_of(CellMask taken) const {
    return placings_[by_high_cells_[taken >> low_cells_] +
                     by_low_cells_[taken & (cell_bit(low_cells_) - 1)]];
  }

  [[nodiscard]] CellMask with_neighbours(CellMask cells) const {
    return all_ & (cells | (cells << shape_.cols) | (cells >> shape_.cols) |
                   ((cells << 1U) & ~first_column_) | ((cells & ~first_column_) >> 1U));
  }

  template <class Visit>
  void for_each_placing(Visit visit) const {
    for (std::uint64_t taken = low_bits(tiles_); taken <= all_;) {
      visit(static_cast<CellMask>(taken));
      const std::uint64_t carried = taken + bit(lowest_bit(taken));  // Gosper's next combination.
      taken = carried | ((taken ^ carried) >> (lowest_bit(taken) + 2));
    }
  }

  Shape shape_;
  int tiles_;
  int low_cells_;
  CellMask all_;
  CellMask first_column_ = 0;
  CellMask dark_ = 0;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> by_high_cells_;
  std::vector<std::uint16_t> by_low_cells_;
  std::vector<Placing> placings_;
};

}  // namespace puzzlebench::sliding::detail
