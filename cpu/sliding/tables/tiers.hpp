#pragma once

#include <string>
#include <vector>

#include "cpu/sliding/tables/cohorts.hpp"

namespace puzzlebench::sliding::detail {

inline constexpr std::size_t max_patterns = 8;

/// One choice of tables for a shape.
struct Tier {
  Shape shape;
  std::vector<CellMask> patterns;  ///< They share out the cells in which tiles belong.
  int pruner_depth = 0;
  int blank_home = 0;

  /// Such as `4x4 7-8`.
  [[nodiscard]] std::string name() const;
  /// The size of a pattern's table if the blank always had one region, and of its numbering.
  [[nodiscard]] double least_bytes(CellMask pattern) const;
  /// Rough figures, for two threads. Only their ratio to a search's time matters.
  [[nodiscard]] double seconds_to_build(CellMask pattern) const;
  [[nodiscard]] double seconds_to_load(CellMask pattern) const;
};

/// The shape's tiers, weakest first. It has none beyond 32 cells, or if it is too small to need
/// any.
[[nodiscard]] std::vector<Tier> tiers_for(Shape shape, int blank_home = 0);

}  // namespace puzzlebench::sliding::detail
