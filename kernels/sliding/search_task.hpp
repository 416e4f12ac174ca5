#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kernels/sliding/node.hpp"

namespace puzzlebench::device {

/// One tier of the sliding puzzle's tables, in the host's memory.
struct SlidingTables {
  /// How the patterns of one size number their entries.
  struct Numbering {
    std::span<const std::uint16_t> orders;
    std::span<const std::uint32_t> by_high_cells;
    std::span<const std::uint16_t> by_low_cells;
    std::span<const sliding::detail::Placing> placings;
    int low_cells;
    std::uint32_t row_bytes;
  };
  struct Table {
    std::span<const std::uint8_t> bits;
    std::size_t numbering;
  };

  std::uint32_t last_place = 0;
  std::uint32_t partitions = 0;
  std::vector<Numbering> numberings;
  std::vector<Table> tables;
  std::vector<sliding::detail::lanes::Route> routes;  ///< By partition and the tile's home.
  std::vector<std::uint8_t> likeness;                 ///< Of each two partitions.
  std::span<const sliding::detail::lanes::PrunerRow> pruner;

  /// Whether the partitions are more than a lane can follow.
  [[nodiscard]] bool has_wide_nodes() const {
    return partitions > sliding::detail::lanes::Node::most_views;
  }
};

/// Lets `drive` run rounds of search. A round searches some subtrees of each of some boards, to
/// their bounds. The tables stay on the device for as long as they live, so a task with no `drive`
/// gets the device ready.
struct SlidingTask {
  struct Result {};

  static constexpr std::uint64_t no_path = UINT64_MAX;
  static constexpr std::size_t most_wide_subtrees = 1024;

  /// None is solved at its root.
  struct Subtrees {
    std::vector<sliding::detail::lanes::Node> narrow;
    std::vector<sliding::detail::lanes::Trail> wide;
    std::vector<sliding::detail::lanes::View> wide_views;  ///< By node and partition.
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
  /// Searches the subtrees of so many boards.
  using Search = std::function<Round(const Subtrees&, std::size_t, const ShouldStop&)>;

  std::shared_ptr<const SlidingTables> tables;
  std::size_t most_subtrees = 0;  ///< Narrow ones in a round, and also its most boards.
  std::function<void(const Search&)> drive;
};

}  // namespace puzzlebench::device
