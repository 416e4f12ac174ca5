// Counts the positions in runs of the bitmap, by their number of pegs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/count_kernel.hpp"
#include "cpu/brainvita/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

struct PegCounts {
  std::array<std::uint64_t, max_cells + 1> positions{};
  std::array<std::uint64_t, max_cells + 1> jumps{};  ///< The legal ones from those positions.

  PegCounts& operator+=(const PegCounts& other);
};

/// Sums `count` over the runs that `runs_with` gives for each number of outer pegs from `least` to
/// `most`.
[[nodiscard]] PegCounts count_runs(int least, int most,
                                   const std::function<std::vector<Run>(int)>& runs_with,
                                   const std::function<count::Census(std::span<const Run>)>& count,
                                   const Control& control);

[[nodiscard]] Table table_of(const Puzzle& puzzle, std::optional<int> max_blanks,
                             const PegCounts& reached, const PegCounts& winning);

}  // namespace puzzlebench::brainvita::detail
