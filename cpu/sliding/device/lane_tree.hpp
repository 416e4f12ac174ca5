#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/sliding/search/pattern_kernel.hpp"
#include "kernels/sliding/search_task.hpp"

namespace puzzlebench::sliding::detail {

/// A node at the top of a search's tree, on the host.
struct Subtree {
  lanes::Trail trail{};
  std::vector<lanes::View> views;  ///< Those of the first partitions.

  [[nodiscard]] bool is_wide() const { return views.size() > lanes::Node::most_views; }
};

/// A tier's tables in the form that a device takes, and the top of a search's tree under them.
///
/// Its partitions are the tier's own, that one's reflection if the goal allows, and then the rest
/// of any catalogue.
class LaneTree {
 public:
  LaneTree(Shape shape, Heuristic heuristic);
  LaneTree(const LaneTree&) = delete;
  LaneTree(LaneTree&&) = delete;
  LaneTree& operator=(const LaneTree&) = delete;
  LaneTree& operator=(LaneTree&&) = delete;
  ~LaneTree() = default;

  /// They refer to this.
  [[nodiscard]] const device::SlidingTables& tables() const { return tables_; }

  /// The board, with as many moves left as its estimate. Unless `is_wide`, it leaves out the
  /// catalogue.
  [[nodiscard]] Subtree root_of(const Board& board, bool is_wide,
                                const patterns::Kernels& kernels) const;

  /// Where `opening` leads within `bound` moves, which it must admit. The path starts there.
  [[nodiscard]] Subtree after(Subtree root, int bound, const Moves& opening) const;

  /// Subtrees that hold all of the node's solutions, in order: one, or up to `most`. They are
  /// at least a third of that if the tree has so many near its top.
  [[nodiscard]] std::vector<Subtree> split(Subtree node, std::size_t most) const;

 private:
  void add_table(const PatternTable& table);
  void add_routes(const Catalogue::Partition& partition);
  [[nodiscard]] std::uint32_t place_of(int cell) const;
  [[nodiscard]] std::optional<Subtree> child_of(const Subtree& node, unsigned move) const;

  Shape shape_;
  Heuristic heuristic_;
  std::vector<Catalogue::Partition> partitions_;
  std::size_t plain_partitions_ = 1;  ///< Those that come before the catalogue's.
  std::vector<std::vector<std::uint16_t>> orders_by_code_;  ///< By numbering.
  std::vector<lanes::PatternArrays> arrays_;                ///< By table.
  device::SlidingTables tables_;
};

}  // namespace puzzlebench::sliding::detail
