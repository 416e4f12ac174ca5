#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/brainvita/expander.hpp"

namespace puzzlebench::device {

/// The canonical positions with one number of pegs.
struct LevelCounts {
  std::uint64_t jumps = 0;  ///< Into the level.
  std::uint64_t unique = 0;
  std::uint64_t winning = 0;
};

struct FrontierTask {
  using Result = std::vector<LevelCounts>;

  brainvita::detail::Geometry geometry;
  std::uint64_t start = 0;
  std::uint64_t finishes = 0;  ///< The cells on which the last pegs may stand.
  int most_jumps = 0;          ///< The levels to add to the start's.
  bool counts_winning = false;
  double likely_positions = 0;  ///< It sizes the pool. A low guess costs only speed.
  int pegs_at_end = 1;
};

struct NeighbourBatch {
  std::vector<std::uint64_t> positions;  ///< Canonical, with few repeats.
  std::uint64_t jumps = 0;
};

/// One step of the frontier, for a caller that keeps the levels itself.
struct NeighboursTask {
  using Result = NeighbourBatch;

  const brainvita::detail::Geometry& geometry;
  std::span<const std::uint64_t> positions;
  bool forwards;
};

}  // namespace puzzlebench::device
