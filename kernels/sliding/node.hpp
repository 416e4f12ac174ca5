// A node of the sliding puzzle's search on a device, and the step from one to the next. The host
// takes the same steps to split the tree.
//
// A node is a trail, which says where the tiles are, and some views. A view follows one partition
// of the tiles through its pattern databases. The tables hold distances only modulo 4, so a view
// can be dropped but never taken up again.
//
// A node is whole in itself, so any lane can take one up. It stays in registers, and so nothing in
// it is indexed by a variable.
#pragma once

#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/sliding/cohort_index.hpp"

namespace puzzlebench::sliding::detail::lanes {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.

/// A cell as one byte: 16 x its row + its column. This is that of no cell.
inline constexpr std::uint32_t nowhere = 0xff;
inline constexpr std::uint32_t every_byte = 0x0101'0101;

struct Trail {
  static constexpr unsigned words = max_table_cells / 4;
  static constexpr unsigned path_moves = 32;

  /// The tile whose home is h stands at byte h / 8 of word h % 8. Other bytes are `nowhere`.
  std::uint32_t places[words];
  std::uint64_t path;  ///< The first moves, from the top bits down, so that paths compare.
  std::uint32_t pruner_state;
  std::uint32_t board;  ///< Its number in the round.
  std::uint32_t blank;  ///< Its place.
  std::uint32_t moves_left;
  std::uint32_t depth;    ///< The moves since the start of `path`.
  std::uint32_t untried;  ///< A bit for each move that has yet to be looked up.
};

/// Its *slack* is how many more slides may lead away from home within the bound. A view can prune
/// only once that is 0, so the likeliest to do so sort first.
///
///     slack: 8 bits | the partition: 8 | each pattern's distance from home, modulo 4: 16
struct View {
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::uint32_t slack_unit = 1U << 24U;

  std::uint32_t word;

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t slack() const { return word / slack_unit; }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t partition() const {
    return (word >> 16U) & 0xffU;
  }
};

/// What one lane searches. A *wide* node has a view for every partition, and a warp to itself.
struct alignas(16) Node {
  static constexpr unsigned most_views = 4;

  Trail trail;
  View views[most_views];  ///< Any that are `none` come last.
};

/// How a partition looks up a slide of one tile. Patterns that are images of each other share a
/// table, so the cells go through a symmetry of the board.
struct alignas(16) Route {
  BytePicker tiles[2];  ///< The pattern's, in its table's order. The first fills any spare places.
  std::uint8_t tile_count;
  std::uint8_t table;
  std::uint8_t pattern;  ///< Its number in the partition.
  std::uint8_t image_of_corner;
  std::int16_t image_of_row;  ///< How far a step down moves a cell's image.
  std::int16_t image_of_column;

  /// The numbers of the images of four places, a byte each.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t images(std::uint32_t places) const {
    constexpr std::uint32_t low_digits = 0xf * every_byte;
    return (image_of_corner * every_byte) + (((places >> 4U) & low_digits) * image_of_row) +
           ((places & low_digits) * image_of_column);
  }
};

/// One pattern's table, and what it takes to find an entry.
struct PatternArrays {
  const std::uint8_t* bits;
  const std::uint16_t* orders;  ///< The number of each, by its Lehmer code.
  CohortIndex cohorts;
  std::uint32_t row_bytes;
};

/// The pruner's state after each move, or `refused`.
struct alignas(16) PrunerRow {
  static constexpr std::uint32_t refused = UINT32_MAX;

  std::uint32_t after[4];
};

/// A trail just after a move, with only its tiles and its blank brought up to date.
struct Slid {
  Trail trail;
  unsigned home;  ///< Of the tile that slid.
};

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline Slid slide(const Trail& trail, unsigned move) {
  // Bit 1 of a move is its axis, and bit 0 its direction.
  const unsigned stride = move < 2 ? 16 : 1;
  Slid slid{trail, 0};
  slid.trail.blank = move % 2 == 0 ? trail.blank - stride : trail.blank + stride;
  // Taking 1 from each byte borrows first at the one that is zero, which is the tile's.
  std::uint32_t borrows = 0;
  PUZZLEBENCH_UNROLL
  for (unsigned i = 0; i < Trail::words; ++i) {
    const std::uint32_t differences = trail.places[i] ^ (slid.trail.blank * every_byte);
    borrows |= ((differences - every_byte) & ~differences & (every_byte << 7U)) >> (7 - i);
  }
  slid.home = static_cast<unsigned>(highest_bit32(borrows & (0U - borrows)));
  const std::uint32_t change = (trail.blank ^ slid.trail.blank) << (slid.home & ~7U);
  PUZZLEBENCH_UNROLL
  for (unsigned i = 0; i < Trail::words; ++i)
    slid.trail.places[i] ^= i == slid.home % 8 ? change : 0;
  return slid;
}

/// The table's bit for a pattern. A Lehmer code has a digit for each tile, which counts the
/// lower-numbered tiles that stand before it.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline unsigned look_up(const Route& route,
                                                              const PatternArrays& table,
                                                              const Trail& trail) {
  const std::uint32_t cells[2] = {route.images(route.tiles[0].from(trail.places)),
                                  route.images(route.tiles[1].from(trail.places))};
  CellMask taken = 1U << (cells[0] & 0xffU);
  unsigned code = 0;
  unsigned weight = 1;
  PUZZLEBENCH_UNROLL
  for (unsigned tile = 1; tile < max_pattern_tiles; ++tile) {
    const CellMask cell = 1U << ((cells[tile / 4] >> (8 * (tile % 4))) & 0xffU);
    weight *= tile;
    code += tile < route.tile_count ? weight * popcount32(taken & (cell - 1)) : 0;
    taken |= cell;
  }
  const std::uint32_t cohort =
      table.cohorts.find(taken, static_cast<int>(route.images(trail.blank) & 0xffU));
  const std::uint8_t byte =
      table.bits[(std::size_t{table.orders[code]} * table.row_bytes) + (cohort / 8)];
  return (byte >> (cohort % 8)) & 1U;
}

/// The view after a slide, or `none` if that goes beyond the bound. A distance changes by one, and
/// the table has bit 1 of the new one. There is no branch.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline View after_slide(View view, const Route& route,
                                                              const PatternArrays& table,
                                                              const Trail& slid) {
  const unsigned shift = 2U * route.pattern;
  const unsigned distance = view.word >> shift;
  const unsigned further = (look_up(route, table, slid) ^ ((distance - 1) >> 1U)) & 1U;
  const unsigned change = (distance ^ (distance - 1 + (2 * further))) & 3U;
  return {further > view.slack() ? View::none
                                 : (view.word ^ (change << shift)) - (further * View::slack_unit)};
}

/// The moves that neither a wall nor the pruner stops. `last` is the place of the last cell.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint32_t open_moves(std::uint32_t last,
                                                                      const PrunerRow* pruner,
                                                                      const Trail& trail) {
  const PrunerRow row = pruner[trail.pruner_state];
  const bool is_legal[4] = {trail.blank / 16 > 0, trail.blank / 16 < last / 16,
                            trail.blank % 16 > 0, trail.blank % 16 < last % 16};
  std::uint32_t moves = 0;
  PUZZLEBENCH_UNROLL
  for (unsigned move = 0; move < 4; ++move)
    moves |= is_legal[move] && row.after[move] != PrunerRow::refused ? 1U << move : 0;
  return moves;
}

/// Fills in the rest of a trail that has slid, once no view has pruned it.
PUZZLEBENCH_HOST_DEVICE inline void finish_move(std::uint32_t last, const PrunerRow* pruner,
                                                unsigned move, Trail& slid) {
  if (slid.depth < Trail::path_moves) slid.path |= std::uint64_t{move} << (62 - (2 * slid.depth));
  ++slid.depth;
  --slid.moves_left;
  slid.pruner_state = pruner[slid.pruner_state].after[move];
  slid.untried = open_moves(last, pruner, slid);
}

// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::sliding::detail::lanes
