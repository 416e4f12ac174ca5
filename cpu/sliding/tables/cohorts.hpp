// An entry of a pattern database is named in two parts. Its cohort says which cells the pattern's
// tiles take and where the blank can roam. Its order, in orders.hpp, says which tile is in which of
// those cells.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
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

/// Numbers the *cohorts* of a pattern: which cells its tiles take, and in which connected region of
/// the other cells the blank is. The blank roams its region for free. Cohorts with as many tiles in
/// each row are numbered together, so a slide along a row changes the number only a little.
class Cohorts {
 public:
  /// There must be at most eight regions. A path runs through every cell, so seven tiles never
  /// make more, and eight do not on up to 16 cells.
  Cohorts(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] std::uint32_t find(CellMask taken, int blank) const {
    const Placing& placing = placings_[rank_of(taken)];
    const unsigned first_bit = region_bits * static_cast<unsigned>(blank);
    std::uint16_t regions = 0;
    std::memcpy(&regions, reinterpret_cast<const char*>(&placing) + (first_bit / 8),
                sizeof(regions));
    return placing.first + ((regions >> (first_bit % 8)) % (1U << region_bits));
  }

  [[nodiscard]] CellMask region_around(CellMask taken, int blank) const;

  /// Calls `visit(taken, region)` for each cohort in turn.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const CellMask taken : in_order_) {
      for (CellMask free = all_ & ~taken; free != 0;) {
        const CellMask region = region_around(taken, lowest_bit(free));
        visit(taken, region);
        free ^= region;
      }
    }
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
  static constexpr unsigned region_bits = 3;

  struct Placing {
    /// Each free cell's region number, packed from the lowest bit.
    std::array<std::uint8_t, max_table_cells * region_bits / 8> regions;
    std::uint32_t first;  ///< Its first cohort.
  };

  /// A placing's rank in numerical order: the high cells choose a range and the low ones a place.
  [[nodiscard]] std::size_t rank_of(CellMask taken) const {
    return by_high_cells_[taken >> low_cells_] + by_low_cells_[taken & low_mask_];
  }

  /// Adds to `in_order_` each way to put `tiles` more in the first `rows` rows. `later` has the
  /// ways for the other rows.
  void add_placings(int rows, int tiles, const std::vector<CellMask>& later);

  [[nodiscard]] CellMask with_neighbours(CellMask cells) const {
    return all_ & (cells | (cells << shape_.cols) | (cells >> shape_.cols) |
                   ((cells << 1U) & ~first_column_) | ((cells & ~first_column_) >> 1U));
  }

  Shape shape_;
  int low_cells_;
  CellMask low_mask_;
  CellMask all_;
  CellMask first_column_ = 0;
  CellMask dark_ = 0;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> by_high_cells_;
  std::vector<std::uint16_t> by_low_cells_;
  std::vector<Placing> placings_;  ///< By rank.
  std::vector<CellMask> in_order_;
};

}  // namespace puzzlebench::sliding::detail
