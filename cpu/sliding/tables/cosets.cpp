#include "cpu/sliding/tables/cosets.hpp"

#include <cassert>

namespace puzzlebench::sliding::detail {

Cosets::Cosets(Shape shape, int tiles)
    : shape_(shape),
      tiles_(tiles),
      low_cells_(shape.cells() / 2),
      all_(static_cast<CellMask>(low_bits(shape.cells()))),
      by_high_cells_(bit(shape.cells() - low_cells_)) {
  assert(shape.cells() <= max_table_cells && shape.rows > 1 && tiles < shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (cell % shape.cols == 0) first_column_ |= cell_bit(cell);
    if (shape.distance(cell, 0) % 2 == 1) dark_ |= cell_bit(cell);
  }
  std::array<std::uint16_t, max_table_cells> with_count{};
  for (CellMask low = 0; low < cell_bit(low_cells_); ++low)
    by_low_cells_.push_back(with_count[popcount(low)]++);

  CellMask last_taken = 0;
  for_each([&](CellMask taken, CellMask region) {
    if (taken != last_taken) {
      if (taken >> low_cells_ != last_taken >> low_cells_)
        by_high_cells_[taken >> low_cells_] = static_cast<std::uint32_t>(placings_.size());
      placings_.push_back({count_, {}});
      last_taken = taken;
    }
    for (const int plane : SetBits(count_++ - placings_.back().first))
      placings_.back().planes.at(plane) |= region;
  });
}

CellMask Cosets::region_around(CellMask taken, int blank) const {
  for (CellMask region = cell_bit(blank);;) {
    const CellMask grown = with_neighbours(region) & ~taken;
    if (grown == region) return region;
    region = grown;
  }
}

}  // namespace puzzlebench::sliding::detail
