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
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/search/catalogue_moves_simd.hpp"
#include "cpu/sliding/search/deepening.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// By a node's least slack. The last is for any more.
inline constexpr std::array<std::size_t, 5> views_by_slack{4, 8, 16, 64, max_partitions};

/// What the stages of one search have in common.
struct Hunt {
  static constexpr std::uint64_t no_path = UINT64_MAX;

  const BoardViews& views;
  const MoveMaker& maker;
  LookUps& look_ups;
  Watch& watch;
  std::uint64_t found = no_path;  ///< The least path of any solution so far.
};

/// The nodes whose least slack is `Slack`, and through `next_` those with less.
template <std::size_t Slack>
class Stage {
 public:
  static constexpr std::size_t views = views_by_slack[Slack];
  using Node = WideNode<views>;

  /// Takes a node from above, which may have more views, and as little slack as it likes.
  template <std::size_t Views>
  void take(const WideNode<Views>& wide, const BoardViews& board) {
    if constexpr (Slack > 0) {
      if (wide.least_slack() < Slack) return next_.take(wide, board);
    }
    if constexpr (Views == views) {
      *room_for(1) = wide;
    } else {
      board.narrow(wide, *room_for(1));
    }
  }

  /// Puts so many nodes on the stack, for the caller to make.
  HWY_INLINE Node* room_for(std::size_t count) {
    if (height_ + count > stack_.size()) stack_.resize(2 * (height_ + count));
    return stack_.data() + std::exchange(height_, height_ + count);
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
  static constexpr std::size_t batch_size = LookUps::most / move_count / views;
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

  /// Some of a batch's moves, each by the number of its first look-up.
  struct Choice {
    std::array<std::uint32_t, most_children> firsts;
    std::size_t count = 0;

    [[nodiscard]] std::span<const std::uint32_t> all() const {
      return std::span(firsts).first(count);
    }
  };

  void expand(Hunt& hunt) {
    const std::size_t count = take_batch(hunt);
    LookUps& all = hunt.look_ups;
    for (std::size_t i = 0; i < count; ++i)
      hunt.maker.list(batch_[moves_[i] >> 8U], moves_[i] & 0xffU, all, i * views);
    MoveMaker::slide(all, count * views);
    if constexpr (Slack > 0) {
      keep_all(hunt, count);
    } else {
      keep_survivors(hunt, count);
    }
  }

  /// Takes nodes off the stack, and returns the number of their moves.
  HWY_INLINE std::size_t take_batch(Hunt& hunt) {
    constexpr std::uint64_t in_every_item = 0x0001'0001'0001'0001;
    std::size_t count = 0;
    const std::size_t taken = std::min(height_, batch_size);
    hunt.watch.count(taken);
    height_ -= taken;
    const Node* const nodes = &stack_[height_];
    for (std::size_t place = 0; place < taken; ++place) {
      const Trail& trail = nodes[place].trail;
      if (trail.moves_left == 0) hunt.found = std::min(hunt.found, trail.path);
      if (trail.path >= hunt.found) continue;
      const unsigned open = hunt.maker.open_moves(trail);
      const std::uint64_t list =
          move_lists[open] + (((place << 8U) + (move_count * trail.blank)) * in_every_item);
      std::memcpy(&moves_[count], &list, sizeof(list));
      count += popcount(open);
    }
    std::memcpy(batch_.data(), nodes, taken * sizeof(Node));
    return count;
  }

  HWY_INLINE void make_nodes(const Hunt& hunt, const Choice& choice, Node* nodes) const {
    for (const std::uint32_t first : choice.all()) {
      const unsigned move = moves_[first / views];
      hunt.maker.make_node(batch_[move >> 8U], move & 0xffU, hunt.look_ups, first, *nodes++);
    }
  }

  /// With no slack, the first view prunes half of the moves, and the others few.
  HWY_INLINE void keep_survivors(Hunt& hunt, std::size_t count) {
    LookUps& all = hunt.look_ups;
    hunt.maker.read(all, count, [](std::size_t i) { return i * views; });
    std::array<std::uint32_t, most_children * views> others;
    std::size_t listed = 0;
    for (std::uint32_t first = 0; first < count * views; first += views) {
      for (std::uint32_t view = 1; view < views; ++view) others[listed + view - 1] = first + view;
      listed += (views - 1) * (1 - all.further[first]);
    }
    hunt.maker.read(all, listed, [&](std::size_t i) { return others[i]; });
    Choice alive;
    for (std::size_t i = 0; i < listed; i += views - 1) {
      const std::uint32_t first = alive.firsts[alive.count] = others[i] - 1;
      alive.count += MoveMaker::leaves_under<views>(0, all, first) ? 0 : 1;
    }
    make_nodes(hunt, alive, room_for(alive.count));
  }

  /// With slack, no move is pruned. Whether one uses some up is a toss-up, so nothing branches on
  /// it.
  HWY_INLINE void keep_all(Hunt& hunt, std::size_t count) {
    hunt.maker.read(hunt.look_ups, count * views, std::identity{});
    Choice staying;
    Choice falling;
    for (std::uint32_t first = 0; first < count * views; first += views) {
      const bool falls = MoveMaker::leaves_under<views>(Slack, hunt.look_ups, first);
      staying.firsts[staying.count] = falling.firsts[falling.count] = first;
      staying.count += falls ? 0 : 1;
      falling.count += falls ? 1 : 0;
    }
    make_nodes(hunt, staying, room_for(staying.count + falling.count));
    height_ -= falling.count;
    make_nodes(hunt, falling, stack_.data() + height_);
    auto* const narrow = next_.room_for(falling.count);
    for (std::size_t i = 0; i < falling.count; ++i)
      hunt.views.narrow(stack_[height_ + i], narrow[i]);
  }

  struct Nothing {};

  std::vector<Node> stack_;  ///< Earlier nodes are nearer to the top.
  std::size_t height_ = 0;
  std::array<Node, batch_size> batch_;
  /// The batch's. Each has its node's place in the high byte, and its step in the low one.
  std::array<std::uint16_t, most_children> moves_;
  std::conditional_t<Slack == 0, Nothing, Stage<Slack - 1>> next_;
};

class CatalogueSearcher final : public Searcher {
 public:
  CatalogueSearcher(const Board& board, const Heuristic& heuristic)
      : views_(board, heuristic), maker_(board.shape(), heuristic) {}

  [[nodiscard]] int estimate() const override { return views_.estimate(); }

  /// A few views are enough to split the tree by.
  [[nodiscard]] bool admits(const Moves& opening, int bound) const override {
    auto node = views_.root_for<views_by_slack[0]>(bound);
    LookUps look_ups;
    return maker_.follow(node, opening, look_ups);
  }

  [[nodiscard]] std::optional<Moves> extend(const Moves& opening, int bound,
                                            Watch& watch) const override {
    const auto top = std::make_unique_for_overwrite<Stage<views_by_slack.size() - 1>>();
    auto node = views_.root_for<max_partitions>(bound);
    LookUps look_ups;
    if (!maker_.follow(node, opening, look_ups)) return std::nullopt;
    node.trail.path = 0;
    node.trail.path_unit = first_path_unit;
    top->take(node, views_);
    Hunt hunt{views_, maker_, look_ups, watch};
    top->work(hunt, /*is_last=*/true);
    if (hunt.found == Hunt::no_path) return std::nullopt;
    return with_path(opening, hunt.found, bound);
  }

 private:
  BoardViews views_;
  MoveMaker maker_;
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
