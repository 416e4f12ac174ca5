#pragma once

#include <array>
#include <string>
#include <vector>

#include "cpu/sliding/tables/cohorts.hpp"

namespace puzzlebench::sliding::detail {

inline constexpr std::size_t max_patterns = 8;

inline constexpr std::size_t max_partitions = 256;

/// The most that a catalogue may have.
struct CatalogueSize {
  std::size_t partitions;
  std::size_t bytes;
};
inline constexpr auto catalogue_sizes = std::to_array<CatalogueSize>(
    {{16, 432 << 20U}, {64, 864 << 20U}, {max_partitions, 1728 << 20U}});

/// One choice of tables for a shape.
struct Tier {
  Shape shape;
  std::vector<CellMask> patterns;  ///< They share out the cells in which tiles belong.
  int pruner_depth = 0;
  std::size_t partitions = 1;  ///< The most in its catalogue, of which `patterns` is the first.
  int blank_home = 0;

  /// Such as `4x4 7-8`, or `5x5 6-6-6-6 x64` with 64 partitions.
  [[nodiscard]] std::string name() const;
  /// The size of a pattern's table if the blank always had one region, and of its numbering.
  [[nodiscard]] double least_bytes(CellMask pattern) const;
  /// Rough figures, for two threads. Only their ratio to a search's time matters.
  [[nodiscard]] double seconds_to_build(CellMask pattern) const;
  [[nodiscard]] double seconds_to_load(CellMask pattern) const;
};

[[nodiscard]] inline bool has_tables(Shape shape) {
  return shape.rows > 1 && shape.cols > 1 && shape.cells() <= max_table_cells;
}

/// The shape's tiers, weakest first.
[[nodiscard]] std::vector<Tier> tiers_for(Shape shape, int blank_home = 0);

}  // namespace puzzlebench::sliding::detail
