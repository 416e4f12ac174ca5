#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/sliding/node.hpp"

namespace puzzlebench::device {

/// Puts the sliding puzzle's tables on the device, and keeps them there while `drive` runs rounds.
/// A round is one iteration of IDA* for each of some boards.
struct SlidingTask {
  struct Result {};

  /// A round may have so many subtrees, and so many boards.
  static constexpr std::size_t most_subtrees = 16'384;
  static constexpr std::uint64_t no_path = UINT64_MAX;

  /// One pattern's arrays on the host, with their sizes.
  struct Pattern {
    sliding::detail::lanes::PatternArrays arrays;
    std::size_t table_bytes;
    std::size_t orders;
    std::size_t high_cell_sets;
    std::size_t placings;
  };

  struct Finding {
    std::uint64_t path = no_path;  ///< The least of any solution that was found.
    std::uint64_t nodes = 0;
  };
  struct Round {
    std::vector<Finding> findings;  ///< By board.
    bool is_whole = false;
  };

  /// It is asked after each launch, with the nodes of that launch.
  using ShouldStop = std::function<bool(std::uint64_t)>;
  /// Searches subtrees, none of which is solved at its root, of so many boards.
  using Search = std::function<Round(std::span<const sliding::detail::lanes::Node>, std::size_t,
                                     const ShouldStop&)>;

  sliding::detail::lanes::Geometry geometry{};
  std::span<const Pattern> patterns;
  std::span<const sliding::detail::lanes::PrunerRow> pruner;
  std::function<void(const Search&)> drive;
};

}  // namespace puzzlebench::device
