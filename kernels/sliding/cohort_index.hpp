// Finds the number of a cohort, which cpu/sliding/tables/cohorts.hpp defines, on the host or on a
// device.
#pragma once

#include <cstdint>
#include <cstring>

#include "kernels/host_device.hpp"

namespace puzzlebench::sliding::detail {

/// A bit for each cell, or for each tile.
using CellMask = std::uint32_t;

inline constexpr int max_table_cells = 32;
inline constexpr int max_pattern_tiles = 8;
inline constexpr unsigned region_bits = 3;
/// In choosing which partitions a node keeps, a slack of 1 weighs as much as this likeness to those
/// that it has kept already.
inline constexpr std::uint32_t likeness_per_slack = 100;

/// One choice of the cells that a pattern's tiles take.
struct Placing {
  /// Each free cell's region number, packed from the lowest bit.
  std::uint8_t regions[max_table_cells * region_bits / 8];  // NOLINT(*-avoid-c-arrays)
  std::uint32_t first;                                      ///< Its first cohort.

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t cohort_with(int blank) const {
    const unsigned first_bit = region_bits * static_cast<unsigned>(blank);
    std::uint16_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(this) + (first_bit / 8), sizeof(bits));
    return first + ((bits >> (first_bit % 8)) % (1U << region_bits));
  }
};

struct CohortIndex {
  const std::uint32_t* by_high_cells;
  const std::uint16_t* by_low_cells;
  const Placing* placings;  ///< By rank.
  int low_cells;
  CellMask low_mask;

  /// A placing's rank in numerical order: the high cells choose a range and the low ones a place.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::size_t rank_of(CellMask taken) const {
    return by_high_cells[taken >> low_cells] + by_low_cells[taken & low_mask];
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t find(CellMask taken, int blank) const {
    return placings[rank_of(taken)].cohort_with(blank);
  }
};

}  // namespace puzzlebench::sliding::detail
