// A node of the sliding puzzle's search on a device, and the step from one to the next. The host
// takes the same steps to split the tree.
//
// A node is whole in itself, so any lane can take one up. It stays in registers, and so nothing in
// it is indexed by a variable.
#pragma once

#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/sliding/cohort_index.hpp"

namespace puzzlebench::sliding::detail::lanes {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.

/// A board as six bit planes. A tile's first three bits give its number within its pattern, and the
/// others its pattern. The blank's are all 0.
struct Planes {
  static constexpr int tile_bits = 3;
  static constexpr int count = 2 * tile_bits;

  CellMask plane[count];
};

/// View 0 is the board as it is, and view 1 the board reflected in its diagonal. A field that is by
/// view has a half for each.
struct alignas(16) Node {
  Planes plain;
  Planes reflected;
  std::uint64_t path;       ///< The first 32 moves, from the top bits down, so that paths compare.
  std::uint32_t distances;  ///< By view, each pattern's distance from home modulo 4.
  std::uint32_t slack;      ///< By view, how many more slides may lead away from home.
  std::uint32_t pruner_state;
  std::uint32_t board;  ///< Its number in the round.
  std::uint16_t moves_left;
  std::uint16_t blanks;   ///< By view.
  std::uint16_t depth;    ///< The moves since the start of `path`.
  std::uint16_t untried;  ///< A bit for each move that has yet to be looked up.
};

struct Geometry {
  int cols;
  unsigned views;
  CellMask allows[4];  ///< For each move, the cells from which the blank can make it.
};

/// One pattern's table, and what it takes to find an entry.
struct PatternArrays {
  const std::uint8_t* bits;
  const std::uint16_t* orders;  ///< The number of each, by its Lehmer code.
  CohortIndex cohorts;
  std::uint32_t row_bytes;
};

/// A move's result in one view.
struct Slid {
  Planes planes;
  int blank;
  unsigned pattern;  ///< That of the tile that slid.
};

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline Slid slide(const Geometry& geometry, const Node& node,
                                                        unsigned move, unsigned view) {
  // Bit 1 of a move is its axis, and bit 0 its direction.
  const int stride = (move >> 1U) == view ? geometry.cols : 1;
  const auto to = static_cast<int>((node.blanks >> (8 * view)) & 0xffU);
  Slid slid{{}, move % 2 == 0 ? to - stride : to + stride, 0};
  const CellMask both = (1U << to) | (1U << slid.blank);
  PUZZLEBENCH_UNROLL
  for (int i = 0; i < Planes::count; ++i) {
    const CellMask plane = view == 0 ? +node.plain.plane[i] : +node.reflected.plane[i];
    const CellMask is_set = (plane >> slid.blank) & 1U;
    slid.planes.plane[i] = plane ^ (is_set * both);
    if (i >= Planes::tile_bits) slid.pattern |= is_set << (i - Planes::tile_bits);
  }
  return slid;
}

/// The cells at which three planes spell `number`.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline CellMask cells_with(const CellMask* planes,
                                                                 unsigned number) {
  const auto agreeing = [&](unsigned i) { return planes[i] ^ (((number >> i) & 1U) - 1U); };
  return agreeing(0) & agreeing(1) & agreeing(2);
}

/// The table's bit for the pattern that slid. A Lehmer code has a digit for each tile, which counts
/// the lower-numbered tiles that stand before it.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline unsigned look_up(const Geometry& geometry,
                                                              const PatternArrays& table,
                                                              const Slid& slid) {
  const CellMask taken = cells_with(&slid.planes.plane[Planes::tile_bits], slid.pattern) &
                         (geometry.allows[0] | geometry.allows[1]) & ~(1U << slid.blank);
  CellMask lower = 0;
  unsigned code = 0;
  unsigned weight = 1;
  PUZZLEBENCH_UNROLL
  for (unsigned tile = 0; tile < max_pattern_tiles; ++tile) {
    const CellMask cell = taken & cells_with(slid.planes.plane, tile);
    code += weight * popcount32(cell == 0 ? 0 : lower & (cell - 1));
    weight *= tile + 1;
    lower |= cell;
  }
  const std::uint32_t cohort = table.cohorts.find(taken, slid.blank);
  const std::uint8_t byte =
      table.bits[(std::size_t{table.orders[code]} * table.row_bytes) + (cohort / 8)];
  return (byte >> (cohort % 8)) & 1U;
}

/// Gives `child` one view of a move from `node`, and returns whether that is within the bound. A
/// distance changes by one, and the table has bit 1 of the new one. There is no branch.
PUZZLEBENCH_HOST_DEVICE inline bool enter_view(const Node& node, const Slid& slid, unsigned view,
                                               unsigned table_bit, Node& child) {
  const auto with_field = [](std::uint32_t word, unsigned shift, unsigned mask, unsigned value) {
    return (word & ~(mask << shift)) | ((value & mask) << shift);
  };
  const unsigned distance_shift = (16 * view) + (2 * slid.pattern);
  const unsigned nearer = (node.distances >> distance_shift) - 1;
  const unsigned further = (table_bit ^ (nearer >> 1U)) & 1U;
  const unsigned slack = (node.slack >> (16 * view)) & 0xffffU;
  const std::uint32_t other_view = 0xffff'0000U >> (16 * view);
  child.distances = with_field((child.distances & other_view) | (node.distances & ~other_view),
                               distance_shift, 3, nearer + (2 * further));
  child.slack = with_field(child.slack, 16 * view, 0xffff, slack - further);
  child.blanks = static_cast<std::uint16_t>(with_field(child.blanks, 8 * view, 0xff, slid.blank));
  PUZZLEBENCH_UNROLL
  for (int i = 0; i < Planes::count; ++i) {
    child.plain.plane[i] = view == 0 ? +slid.planes.plane[i] : +child.plain.plane[i];
    child.reflected.plane[i] = view == 0 ? +child.reflected.plane[i] : +slid.planes.plane[i];
  }
  return further <= slack;
}

/// The pruner's state after each move, or `refused`.
struct alignas(16) PrunerRow {
  static constexpr std::uint32_t refused = UINT32_MAX;

  std::uint32_t after[4];
};

/// The moves that neither a wall nor the pruner stops.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint16_t open_moves(const Geometry& geometry,
                                                                      const PrunerRow* pruner,
                                                                      const Node& node) {
  const PrunerRow row = pruner[node.pruner_state];
  unsigned moves = 0;
  PUZZLEBENCH_UNROLL
  for (unsigned move = 0; move < 4; ++move) {
    const unsigned is_legal = (geometry.allows[move] >> (node.blanks & 0xffU)) & 1U;
    moves |= (row.after[move] == PrunerRow::refused ? 0 : is_legal) << move;
  }
  return static_cast<std::uint16_t>(moves);
}

/// Fills in the rest of a child that has entered every view.
PUZZLEBENCH_HOST_DEVICE inline void finish_child(const Geometry& geometry, const PrunerRow* pruner,
                                                 const Node& node, unsigned move, Node& child) {
  constexpr unsigned path_moves = 32;
  child.path =
      node.path | (node.depth < path_moves ? std::uint64_t{move} << (62U - (2U * node.depth)) : 0);
  child.depth = static_cast<std::uint16_t>(node.depth + 1);
  child.moves_left = static_cast<std::uint16_t>(node.moves_left - 1);
  child.board = node.board;
  child.pruner_state = pruner[node.pruner_state].after[move];
  child.untried = open_moves(geometry, pruner, child);
}

// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::sliding::detail::lanes
