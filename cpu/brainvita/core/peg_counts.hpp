#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"

namespace puzzlebench::brainvita::detail {

/// Counts of positions, by their number of pegs.
struct PegCounts {
  std::array<std::uint64_t, max_cells + 1> positions{};
  std::array<std::uint64_t, max_cells + 1> jumps{};  ///< The legal ones from those positions.

  PegCounts& operator+=(const PegCounts& other);
};

[[nodiscard]] Table table_of(const Puzzle& puzzle, std::optional<int> max_blanks,
                             const PegCounts& reached, const PegCounts& winning);

}  // namespace puzzlebench::brainvita::detail
