// What a beam keeps on a device: its nodes, its waiting moves and what it has learnt of patterns.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/device/memory.hpp"
#include "kernels/samegame/column_words.hpp"
#include "kernels/samegame/move_pattern.hpp"
#include "kernels/samegame/position.hpp"
#include "kernels/samegame/ranking.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::beam {

using samegame::CellSet;
using samegame::detail::Ranking;
using Position = samegame::Position<CellSet>;

/// With `points_offset` added, any rank or final score is positive and fits `points_bits`.
inline constexpr int points_bits = 19;
inline constexpr int points_offset = 1 << 17;
inline constexpr int detail_bits = 9;
inline constexpr int most_cells = samegame::bitboard_side * samegame::bitboard_side;

/// A move, under how good it is, in one word. So an atomic maximum keeps the best of several moves,
/// whatever their order. No real one is 0.
///
///     merit: 28 bits | the node that it is played from: 28 | the group's first cell: 8
///
/// Except for an ending, the merit is some points and then the group's last column.
struct Entry {
  static constexpr int node_bits = 28;

  std::uint64_t word;

  [[nodiscard]] PUZZLEBENCH_DEVICE static Entry of(std::uint64_t merit, std::uint64_t node,
                                                   int cell) {
    return {(merit << (node_bits + 8)) | (node << 8U) | static_cast<unsigned>(cell)};
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE Entry with_points(int points) const {
    const auto raised = static_cast<unsigned>(points + points_offset);
    return of((raised << detail_bits) | last_column(), node(), cell());
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE int points() const {
    return static_cast<int>(word >> (64 - points_bits)) - points_offset;
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE int last_column() const {
    return static_cast<int>((word >> (node_bits + 8)) & low_bits(detail_bits));
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t node() const {
    return (word >> 8U) & low_bits(node_bits);
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE int cell() const { return static_cast<int>(word & 0xffU); }
};

/// A place that a layer could not fill has an empty board, which has no moves.
struct alignas(16) Node {
  Position position;
  /// The one that led here, or none at the start. Its points are the rank after noise and crowding.
  Entry move;
  std::int32_t score;
  std::int32_t rank;

  PUZZLEBENCH_DEVICE void play(CellSet group, samegame::Rules rules) {
    position.remove(group, rules);
    score += static_cast<std::int32_t>(points_for(rules, group.size()));
  }
};

struct Tree {
  DeviceSpan<Node> nodes;
  Ranking ranking;
  /// By pattern, how a move changed the rank. An atomic maximum keeps the latest layer's lesson:
  ///
  ///     the cells gone: 12 bits | a hash, which picks one of a layer's: 20 | tag: 16 | points: 16
  DeviceSpan<std::uint64_t> lessons;

  [[nodiscard]] PUZZLEBENCH_DEVICE Node after(Entry move) const {
    Node node = nodes[move.node()];
    node.play(node.position.links().group_at(move.cell()), ranking.goal.rules);
    node.move = move;
    return node;
  }

  /// The rank that a move is likely to lead to. No thread may be learning.
  [[nodiscard]] PUZZLEBENCH_DEVICE int guess(Entry move) const {
    const std::uint32_t pattern = pattern_of(move);
    const std::uint64_t lesson = lessons[pattern & (lessons.size() - 1)];
    const bool is_known = lesson != 0 && static_cast<std::uint16_t>(lesson >> 16U) ==
                                             samegame::detail::tag_of(pattern);
    const Entry arrival = nodes[move.node()].move;
    return (arrival.word == 0 ? 0 : arrival.points()) +
           (is_known ? static_cast<std::int16_t>(lesson) : samegame::detail::benefit_of_doubt);
  }

  /// Hears of the rank that a move led to.
  PUZZLEBENCH_DEVICE void learn(Entry move, int rank, int cells_left, std::uint64_t hash) const {
    const std::uint32_t pattern = pattern_of(move);
    int change = rank - nodes[move.node()].rank;
    change = change < INT16_MIN ? INT16_MIN : change;
    change = change > INT16_MAX ? INT16_MAX : change;
    const std::uint64_t recency =
        (static_cast<std::uint64_t>(most_cells - cells_left) << 20U) | (hash & low_bits(20));
    raise_atomically(lessons[pattern & (lessons.size() - 1)],
                     (recency << 32U) | (std::uint64_t{samegame::detail::tag_of(pattern)} << 16U) |
                         static_cast<std::uint16_t>(change));
  }

 private:
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint32_t pattern_of(Entry move) const {
    const auto& [a, b, c] = nodes[move.node()].position;
    std::uint32_t hashes = 0;
    PUZZLEBENCH_NO_UNROLL
    for (int x = move.cell() / samegame::bitboard_side; x <= move.last_column(); ++x)
      hashes += samegame::detail::ColumnWords::hash(a.column(x), b.column(x), c.column(x));
    return samegame::detail::pattern_of(hashes, move.cell());
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM::beam
