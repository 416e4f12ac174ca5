// Depth-first search under a catalogue. Looking every node up in every partition would cost more
// than it saves. But nodes with much slack are rare, and can afford many views: nearly nine in ten
// have no slack, and most of the rest have 1. So a node drops views as its least slack falls, and
// keeps those that have proved best on the way to it. Twice as many views would save a quarter of
// the nodes, and cost more time than that saves.
//
// The nodes of each width have a stack of their own, from which they are expanded in batches.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/search/catalogue_nodes_simd.hpp"
#include "cpu/sliding/search/deepening.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// By a node's least slack. The last is for any more.
inline constexpr std::array<std::size_t, 5> views_by_slack{4, 8, 16, 64, max_partitions};

/// What the stages of one search have in common.
struct Hunt {
  static constexpr std::uint64_t no_path = UINT64_MAX;

  const NodeMaker& maker;
  Watch& watch;
  std::uint64_t found = no_path;  ///< The least path of any solution so far.
};

/// The nodes whose least slack is `Slack`, and through `next_` those with less.
template <std::size_t Slack>
class Stage {
 public:
  static constexpr std::size_t views = views_by_slack[Slack];
  using Node = WideNode<views>;

  /// Where the next node is to be made. `take` must follow.
  HWY_INLINE Node& room() {
    if (height_ == stack_.size()) stack_.resize((2 * height_) + batch_size);
    return stack_[height_];
  }

  /// Keeps the node in `room`, or hands it down.
  HWY_INLINE void take(const NodeMaker& maker) {
    if constexpr (Slack > 0) {
      const Node& node = stack_[height_];
      std::uint8_t least = UINT8_MAX;
      for (const std::uint8_t slack : node.slack) least = std::min(least, slack);
      if (least < Slack) {
        maker.narrow(node, next_.room());
        return next_.take(maker);
      }
    }
    ++height_;
  }

  /// Searches until no stack has a whole batch, or with `is_last` until all are empty.
  void work(Hunt& hunt, bool is_last) {
    while (height_ >= (is_last ? 1 : batch_size) && !hunt.watch.stopped()) {
      expand(hunt);
      if constexpr (Slack > 0) next_.work(hunt, false);
    }
    if constexpr (Slack > 0) next_.work(hunt, is_last);
  }

 private:
  static constexpr std::size_t batch_size = Slack == 0 ? 32 : 16;
  static constexpr std::size_t most_children = batch_size * move_count;

  /// For each set of moves, their numbers in 16 bits each, with the last lowest.
  static constexpr auto move_lists = [] {
    std::array<std::uint64_t, 1U << move_count> lists{};
    for (unsigned moves = 0; moves < lists.size(); ++moves) {
      for (int move = 0; move < move_count; ++move)
        lists[moves] = has_bit(moves, move) ? (lists[moves] << 16U) | move : lists[moves];
    }
    return lists;
  }();

  void expand(Hunt& hunt) {
    constexpr std::uint64_t in_every_item = 0x0001'0001'0001'0001;
    const NodeMaker& maker = hunt.maker;
    // Each has its node's place in the high byte, and its step in the low one.
    std::array<std::uint16_t, most_children> moves;
    std::size_t count = 0;
    const std::size_t taken = std::min(height_, batch_size);
    hunt.watch.count(taken);
    height_ -= taken;
    for (std::size_t place = 0; place < taken; ++place) {
      const Trail& trail = (batch_[place] = stack_[height_ + place]).trail;
      if (trail.moves_left == 0) hunt.found = std::min(hunt.found, trail.path);
      if (trail.path >= hunt.found) continue;
      const unsigned open = maker.open_moves(trail);
      const std::uint64_t list =
          move_lists[open] + (((place << 8U) + (move_count * trail.blank)) * in_every_item);
      std::memcpy(&moves[count], &list, sizeof(list));
      count += popcount(open);
    }
    std::array<WideChild<views>*, most_children> alive;
    for (std::size_t i = 0; i < count; ++i) {
      alive[i] = &children_[i];
      maker.begin(batch_[moves[i] >> 8U], moves[i] & 0xffU, children_[i]);
    }
    count = maker.keep_within_bound(alive.data(), count);
    for (std::size_t i = 0; i < count; ++i) {
      maker.make_node(*alive[i], room());
      take(maker);
    }
  }

  struct Nothing {};

  std::vector<Node> stack_;  ///< Earlier nodes are nearer to the top.
  std::size_t height_ = 0;
  std::array<Node, batch_size> batch_;
  std::array<WideChild<views>, most_children> children_;
  std::conditional_t<Slack == 0, Nothing, Stage<Slack - 1>> next_;
};

class CatalogueSearcher final : public Searcher {
 public:
  CatalogueSearcher(const Board& board, const Heuristic& heuristic) : maker_(board, heuristic) {}

  [[nodiscard]] int estimate() const override { return maker_.estimate(); }

  /// A few views are enough to split the tree by.
  [[nodiscard]] bool admits(const Moves& opening, int bound) const override {
    auto node = maker_.root_for<views_by_slack[0]>(bound);
    return maker_.follow(node, opening);
  }

  [[nodiscard]] std::optional<Moves> extend(const Moves& opening, int bound,
                                            Watch& watch) const override {
    const auto top = std::make_unique_for_overwrite<Stage<views_by_slack.size() - 1>>();
    auto& node = top->room() = maker_.root_for<max_partitions>(bound);
    if (!maker_.follow(node, opening)) return std::nullopt;
    node.trail.path = 0;
    node.trail.path_unit = first_path_unit;
    top->take(maker_);
    Hunt hunt{maker_, watch};
    top->work(hunt, /*is_last=*/true);
    if (hunt.found == Hunt::no_path) return std::nullopt;
    return with_path(opening, hunt.found, bound);
  }

 private:
  NodeMaker maker_;
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
