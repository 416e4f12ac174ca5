// No one partition of the tiles suits every position, so a catalogue has many, and a search takes
// the largest of their estimates (Holte and others, 2004; Clausecker and Reinefeld, 2019).
//
// Two patterns that are images of each other under a symmetry of the board share a table. That lets
// some hundreds of partitions do with some dozens of tables.
#pragma once

#include <cstdint>
#include <vector>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/tables/tiers.hpp"

namespace puzzlebench::sliding::detail {

/// A catalogue's partitions have up to so many patterns.
inline constexpr std::size_t max_catalogue_patterns = 4;
inline constexpr std::size_t max_catalogue_tables = 256;

struct Catalogue {
  struct Pattern {
    CellMask tiles = 0;
    std::uint8_t table = 0;
    std::uint8_t symmetry = 0;  ///< It takes the tiles to those of the table.
  };
  using Partition = std::vector<Pattern>;

  /// The tier's own partition comes first, and then those with the most compact patterns whose
  /// tables fit. A smaller catalogue is the start of a larger one.
  explicit Catalogue(const Tier& tier);
  Catalogue() = default;
  /// The same, listed once for all who weigh or load the tier.
  [[nodiscard]] static const Catalogue& of(const Tier& tier);

  /// The tiles of each table. The tier's own patterns come first.
  std::vector<CellMask> tables;
  std::vector<Partition> partitions;
  /// More that the same tables serve. One may suit a board better than those above do.
  std::vector<Partition> spares;
};

/// How many sets of three tiles both partitions keep together. It is under 256.
[[nodiscard]] int likeness(const Catalogue::Partition& a, const Catalogue::Partition& b);

}  // namespace puzzlebench::sliding::detail
