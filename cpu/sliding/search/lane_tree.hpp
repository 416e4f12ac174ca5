#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/sliding/search/pattern_kernel.hpp"
#include "kernels/sliding/search_task.hpp"

namespace puzzlebench::sliding::detail {

/// The top of a search's tree, in the nodes that a device's lanes take. It refers to the tables of
/// the heuristic's first partition.
class LaneTree {
 public:
  LaneTree(Shape shape, const Heuristic& heuristic);

  /// A task with no `drive` yet, which refers to this.
  [[nodiscard]] device::SlidingTask task() const {
    return {geometry_, patterns_, pruner_, nullptr};
  }

  /// The board, with as many moves left as its estimate.
  [[nodiscard]] lanes::Node root_of(const Board& board, const patterns::Distances& distances) const;

  /// Where `opening` leads within `bound` moves, which it must admit. The path starts there.
  [[nodiscard]] lanes::Node after(lanes::Node root, int bound, const Moves& opening) const;

  /// Subtrees that hold all of the node's solutions, in order: one, or up to `most`. They are
  /// at least a third of that if the tree has so many near its top.
  [[nodiscard]] std::vector<lanes::Node> split(const lanes::Node& node, std::size_t most) const;

 private:
  [[nodiscard]] std::optional<lanes::Node> child_of(const lanes::Node& node, unsigned move) const;

  const Heuristic& heuristic_;
  lanes::Geometry geometry_{};
  std::span<const lanes::PrunerRow> pruner_;
  std::vector<std::vector<std::uint16_t>> orders_by_code_;
  std::vector<device::SlidingTask::Pattern> patterns_;
};

}  // namespace puzzlebench::sliding::detail
