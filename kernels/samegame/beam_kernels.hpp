// The kernels of a beam search on a device. beam_pipeline.hpp says how they fit together.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/device/memory.hpp"
#include "kernels/samegame/beam_task.hpp"
#include "kernels/samegame/lane.hpp"
#include "kernels/samegame/position.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::beam {

using samegame::CellSet;
using samegame::detail::Lane;
using samegame::detail::Ranking;
using Position = samegame::Position<CellSet>;

/// A move, under how good it is, in one word. So an atomic maximum keeps the best of several moves,
/// whatever their order. No real one is 0.
///
///     merit: 28 bits | the node that it is played from: 28 | the cell: 8
struct Entry {
  static constexpr int node_bits = 28;

  std::uint64_t word;

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static Entry of(std::uint64_t merit, std::uint64_t node,
                                                        int cell) {
    return {((merit + 1) << (node_bits + 8)) | (node << 8U) | static_cast<unsigned>(cell)};
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint64_t merit() const {
    return (word >> (node_bits + 8)) - 1;
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint64_t node() const {
    return (word >> 8U) & low_bits(node_bits);
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int cell() const { return static_cast<int>(word & 0xffU); }
};

/// With `points_offset` added, any rank or final score is positive and fits `points_bits`.
inline constexpr int points_bits = 19;
inline constexpr int points_offset = 1 << 17;
inline constexpr int cells_bits = 9;

/// A key to sort a layer's slots by: by family if it has one, and then with the highest rank first.
///
///     family: 17 bits | the rank, inverted: 19 | the slot: 24
struct SlotKey {
  static constexpr int slot_bits = 24;
  static constexpr int rank_end = slot_bits + points_bits;
  static constexpr int family_end = rank_end + 17;
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static std::uint64_t of(std::uint64_t family,
                                                                std::uint64_t merit,
                                                                std::uint64_t slot) {
    return (family << rank_end) | ((~merit & low_bits(points_bits)) << slot_bits) | slot;
  }
};

struct alignas(16) Node {
  Position position;
  Entry move;  ///< The one that led to it. The start has none.
  std::int32_t score;
};

/// What every kernel needs.
struct Tree {
  DeviceSpan<Node> nodes;
  Ranking ranking;

  [[nodiscard]] PUZZLEBENCH_DEVICE Node after(Entry move) const {
    Node node = nodes[move.node()];
    const CellSet group = node.position.links().group_at(move.cell());
    node.position.remove(group, ranking.goal.rules);
    node.score += static_cast<std::int32_t>(points_for(ranking.goal.rules, group.size()));
    node.move = move;
    return node;
  }
};

/// Gives each slot two keys, one for each of its position's families.
struct KeyByFamily {
  Tree tree;
  DeviceSpan<std::uint64_t> slots;
  DeviceSpan<std::uint64_t> keys;

  PUZZLEBENCH_DEVICE void operator()(std::size_t slot) const {
    const Entry entry{slots[slot]};
    keys[2 * slot] = keys[(2 * slot) + 1] = SlotKey::none;
    if (entry.word == 0) return;
    const auto [by_rows, by_counts] =
        samegame::detail::families_of(tree.after(entry).position.plain());
    keys[2 * slot] = SlotKey::of(2U * by_rows, entry.merit(), slot);
    keys[(2 * slot) + 1] = SlotKey::of((2U * by_counts) + 1, entry.merit(), slot);
  }
};

/// Once the keys are sorted, the better members of a family come just before each.
struct CountBetterKin {
  DeviceSpan<std::uint64_t> keys;
  DeviceSpan<std::uint32_t> better;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    if (keys[i] == SlotKey::none) return;
    const std::uint64_t family = keys[i] >> SlotKey::rank_end;
    const std::size_t first =
        count_leading(i, [&](std::size_t j) { return keys[j] >> SlotKey::rank_end < family; });
    better[(2 * (keys[i] & low_bits(SlotKey::slot_bits))) + (family % 2)] =
        static_cast<std::uint32_t>(i - first);
  }
};

struct KeyByRank {
  DeviceSpan<std::uint64_t> slots;
  DeviceSpan<std::uint32_t> better;
  DeviceSpan<std::uint64_t> keys;

  PUZZLEBENCH_DEVICE void operator()(std::size_t slot) const {
    const Entry entry{slots[slot]};
    keys[slot] = SlotKey::none;
    if (entry.word == 0) return;
    const int penalty =
        Ranking::penalty(better[2 * slot]) + Ranking::penalty(better[(2 * slot) + 1]);
    keys[slot] = SlotKey::of(0, entry.merit() - penalty, slot);
  }
};

/// Makes a node of each of the first keys, from `first_node` on, and counts its moves.
struct KeepBest {
  Tree tree;
  DeviceSpan<std::uint64_t> slots;
  DeviceSpan<std::uint64_t> keys;
  std::size_t first_node;
  DeviceSpan<std::uint64_t> move_counts;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    move_counts[i] = 0;
    if (keys[i] == SlotKey::none) return;
    const Node node = tree.after({slots[keys[i] & low_bits(SlotKey::slot_bits)]});
    tree.nodes[first_node + i] = node;
    move_counts[i] = node.position.links().corners().size();
  }
};

/// Plays one move of the layer, and offers the position to the layer that it belongs in.
struct PlayAndRank {
  Tree tree;
  DeviceSpan<samegame::detail::Network> network;
  DeviceSpan<samegame::detail::Guide> guide;
  std::size_t first_node;
  DeviceSpan<std::uint64_t> first_moves;  ///< The number of each node's first move.
  DeviceSpan<std::uint64_t> slots;        ///< Of every layer.
  std::size_t slots_per_layer;
  bool prefers_fewest_cells;
  DeviceSpan<std::uint64_t> best_ending;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    const std::size_t own =
        count_leading(first_moves.size(), [&](std::size_t j) { return first_moves[j] <= i; }) - 1;
    const std::size_t parent = first_node + own;
    const int cell = tree.nodes[parent].position.links().corners().member(
        static_cast<int>(i - first_moves[own]));
    const Node child = tree.after(Entry::of(0, parent, cell));
    const int cells_left = child.position.occupied().size();
    if (child.position.links().in_groups().empty()) {
      raise_atomically(best_ending[0], Entry::of(merit_of(child, cells_left), parent, cell).word);
      return;
    }
    const std::uint64_t hash = samegame::detail::hash_of(child.position.plain());
    const int rank = tree.ranking.goal.earned(child.score, cells_left) + estimate(child.position);
    raise_atomically(slots[(cells_left * slots_per_layer) + scale_down(hash, slots_per_layer)],
                     Entry::of(points_offset + rank + tree.ranking.blur(hash), parent, cell).word);
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t merit_of(const Node& end, int cells_left) const {
    const std::uint64_t score =
        points_offset + end.score + end.position.final_points(tree.ranking.goal.rules);
    const std::uint64_t cells_gone =
        (samegame::bitboard_side * samegame::bitboard_side) - cells_left;
    return prefers_fewest_cells ? (cells_gone << points_bits) | score
                                : (score << cells_bits) | cells_gone;
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE int estimate(const Position& position) const {
    return samegame::detail::estimate_one(network[0], tree.ranking.goal, position.plain()) +
           guide[0].points_for(position.plain());
  }
};

/// Follows the best ending back to the start. `game` gets its number of moves, its score, its cells
/// left, and then its moves, last first.
struct TraceGame {
  static constexpr std::size_t first_move = 3;

  Tree tree;
  DeviceSpan<std::uint64_t> best_ending;
  DeviceSpan<std::int32_t> game;

  PUZZLEBENCH_DEVICE void operator()(std::size_t /*only*/) const {
    const Node end = tree.after({best_ending[0]});
    int count = 0;
    for (Entry move = end.move; move.word != 0; move = tree.nodes[move.node()].move)
      game[first_move + count++] = move.cell();
    game[0] = count;
    game[1] = end.score + static_cast<int>(end.position.final_points(tree.ranking.goal.rules));
    game[2] = end.position.occupied().size();
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::beam
