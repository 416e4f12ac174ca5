// An entry of a pattern database is named in two parts. Its cohort says which cells the pattern's
// tiles take and where the blank can roam. Its order, in orders.hpp, says which tile is in which of
// those cells.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/tables/grid.hpp"

namespace puzzlebench::sliding::detail {

/// Numbers the *cohorts* of a pattern: which cells its tiles take, and in which connected region of
/// the other cells the blank is. The blank roams its region for free. Cohorts with as many tiles in
/// each row are numbered together, so a slide along a row changes the number only a little.
class Cohorts {
 public:
  /// There must be at most eight regions. A path runs through every cell, so seven tiles never
  /// make more, and eight do not on up to 16 cells.
  Cohorts(Shape shape, int tiles);
  /// All patterns of one size have the same, which are made once.
  [[nodiscard]] static std::shared_ptr<const Cohorts> shared(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// It refers to arrays here, two of which have the sizes below.
  [[nodiscard]] CohortIndex index() const {
    return {by_high_cells_.data(), by_low_cells_.data(), placings_.as<Placing>().data(), low_cells_,
            low_mask_};
  }
  [[nodiscard]] std::size_t high_cell_sets() const { return by_high_cells_.size(); }
  [[nodiscard]] std::size_t placings() const { return placings_.as<Placing>().size(); }

  [[nodiscard]] std::uint32_t find(CellMask taken, int blank) const {
    return index().find(taken, blank);
  }

  /// Calls `visit(taken, region)` for each cohort in turn.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_among(in_order_, visit);
  }

  /// Calls `visit(from, to)` for each way in which a tile can slide into the region.
  template <class Visit>
  void for_each_slide(CellMask taken, CellMask region, Visit visit) const {
    for (const int from : SetBits(taken & grid_.with_neighbours(region))) {
      for (const int to : SetBits(region & grid_.with_neighbours(cell_bit(from)))) visit(from, to);
    }
  }

  /// Every slide changes this. g++ 15 crashes on `popcount(x) % 2` inside a SIMD source.
  [[nodiscard]] unsigned parity_of(CellMask taken) const { return __builtin_parity(taken & dark_); }

 private:
  template <class Visit>
  void for_each_among(std::span<const CellMask> placings, Visit visit) const {
    for (const CellMask taken : placings) {
      for (CellMask free = grid_.all() & ~taken; free != 0;) {
        const CellMask region = grid_.region_around(taken, lowest_bit(free));
        visit(taken, region);
        free ^= region;
      }
    }
  }

  /// Adds to `in_order_` each way to put `tiles` more in the first `rows` rows. `later` has the
  /// ways for the other rows.
  void add_placings(int rows, int tiles, const std::vector<CellMask>& later);

  Shape shape_;
  Grid grid_;
  int low_cells_;
  CellMask low_mask_;
  CellMask dark_ = 0;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> by_high_cells_;
  std::vector<std::uint16_t> by_low_cells_;
  PageBuffer placings_;  ///< By rank.
  std::vector<CellMask> in_order_;
};

}  // namespace puzzlebench::sliding::detail
