#include "cpu/sliding/tables/cohorts.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "cpu/common/memo.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// The next number with as many set bits, by Gosper's method. After 0 there is none.
std::uint64_t next_with_as_many(std::uint64_t bits) {
  if (bits == 0) return UINT64_MAX;
  const std::uint64_t carried = bits + bit(lowest_bit(bits));
  return carried | ((bits ^ carried) >> (lowest_bit(bits) + 2));
}

}  // namespace

Cohorts::Cohorts(Shape shape, int tiles)
    : shape_(shape),
      grid_(shape),
      low_cells_(shape.cells() / 2),
      low_mask_(cell_bit(low_cells_) - 1),
      by_high_cells_(bit(shape.cells() - low_cells_)) {
  assert(shape.cells() <= max_table_cells && shape.rows > 1 && tiles < shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (shape.distance(cell, 0) % 2 == 1) dark_ |= cell_bit(cell);
  }
  std::array<std::uint16_t, max_table_cells + 1> with_count{};
  for (CellMask low = 0; low <= low_mask_; ++low)
    by_low_cells_.push_back(with_count[popcount(low)]++);
  std::uint32_t ranked = 0;
  for (CellMask high = 0; high < by_high_cells_.size(); ++high) {
    by_high_cells_[high] = ranked;
    if (popcount(high) <= tiles) ranked += with_count[tiles - popcount(high)];
  }

  add_placings(shape.rows, tiles, {0});
  placings_ = PageBuffer(ranked * sizeof(Placing));
  const auto placing_of = [&, index = index()](CellMask taken) -> Placing& {
    return placings_.as<Placing>()[index.rank_of(taken)];
  };
  // At first, `first` counts the placing's own regions.
  constexpr std::size_t placings_per_task = 4096;
  for_each_range(in_order_.size(), placings_per_task, [&](std::size_t first, std::size_t end) {
    for_each_among(std::span(in_order_).subspan(first, end - first),
                   [&](CellMask taken, CellMask region) {
                     Placing& placing = placing_of(taken);
                     for (const int place : SetBits(placing.first++)) {
                       for (const int cell : SetBits(region)) {
                         const unsigned at = (region_bits * cell) + place;
                         placing.regions[at / 8] |= static_cast<std::uint8_t>(1U << (at % 8));
                       }
                     }
                   });
  });
  for (const CellMask taken : in_order_) count_ += std::exchange(placing_of(taken).first, count_);
}

std::shared_ptr<const Cohorts> Cohorts::shared(Shape shape, int tiles) {
  static Memo<std::pair<Shape, int>, std::shared_ptr<const Cohorts>> known;
  return known.get({shape, tiles}, [&] { return std::make_shared<const Cohorts>(shape, tiles); });
}

void Cohorts::add_placings(int rows, int tiles, const std::vector<CellMask>& later) {
  if (rows == 0) {
    in_order_.insert(in_order_.end(), later.begin(), later.end());
    return;
  }
  const int before = (rows - 1) * shape_.cols;
  for (int here = std::max(0, tiles - before); here <= std::min(tiles, shape_.cols); ++here) {
    std::vector<CellMask> ways;
    for (const CellMask rest : later) {
      for (std::uint64_t row = low_bits(here); row < bit(shape_.cols); row = next_with_as_many(row))
        ways.push_back(rest | static_cast<CellMask>(row << before));
    }
    add_placings(rows - 1, tiles - here, ways);
  }
}

}  // namespace puzzlebench::sliding::detail
