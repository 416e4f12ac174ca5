// The inputs of the beam search's network. A game is won by gathering each colour into one large
// group, so most of them measure how far a colour is from that. Each is a count over bitboards,
// which takes a few shifts and no flood fill.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "cpu/samegame/bitboard/network.hpp"
#include "cpu/samegame/bitboard/vector_set_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

using ColourRanks = std::array<int, bitboard_colours>;

HWY_INLINE int highest_colour(const Bitboard& position) {
  int colour = bitboard_colours;
  while (colour > 1 && position.of_colour(colour).empty()) --colour;
  return colour;
}

/// The place of each of the first `colours` colours in order of size, from 0. Ties go by colour.
HWY_INLINE ColourRanks ranks_of(const std::array<int, bitboard_colours>& sizes, int colours) {
  ColourRanks ranks{};
  for (int i = 0; i < colours; ++i) {
    for (int j = 0; j < i; ++j) {
      const int later_is_larger = sizes[i] > sizes[j] ? 1 : 0;
      ranks[j] += later_is_larger;
      ranks[i] += 1 - later_is_larger;
    }
  }
  for (int& rank : ranks) rank = std::min(rank, static_cast<int>(colour_ranks) - 1);
  return ranks;
}

/// A count in units of its usual value, so that every input of the network is about 1.
HWY_INLINE float relative(int count, float usual) {
  return static_cast<float>(count) * (1 / usual);
}

/// A count as a share of `size` cells, scaled so that a half is 1.
HWY_INLINE float share(int count, int size) {
  return static_cast<float>(count) * (2 / static_cast<float>(size + 1));
}

/// How near a colour is to being taken in one group. The members are in the order of the weights.
struct ColourFeatures {
  float size;
  float smallness;     ///< It tells small sizes apart, where `size` hardly changes.
  float is_last_cell;  ///< One cell can never be taken, so the board cannot be cleared.
  float groups;        ///< Lone cells count too. Each is one more piece to join up.
  float groups_share;
  float wholeness;   ///< It is 1 for a single group, which wins the whole prize.
  float lone_cells;  ///< They cannot be taken until something brings them a neighbour.
  float lone_share;
  float isolated_cells;  ///< Lone cells with none of their colour one fall away.
  float vertical_runs;   ///< A run stays together whatever falls.
  float columns;
  float gap_columns;  ///< Those between its ends that lack it, which must be emptied to join it.
  float stranded_columns;  ///< Those with a lone cell, whose neighbours both lack the colour.
  float column_spans;      ///< Stretches of columns that have it, each cut off from the next.
  float low_cells;         ///< Cells in the lowest three rows seldom move.
  float near_misses;       ///< Neighbouring columns that both have it, but at no one height.
};
static_assert(sizeof(ColourFeatures) == features_per_colour * sizeof(float));

/// How hard the board as a whole is to clear, in the same way.
struct BoardFeatures {
  float columns;
  float right_edge;   ///< Cells with nothing to their right. It grows as the skyline gets ragged.
  float tower_cells;  ///< Cells with nothing on either side, which can join only up and down.
  float lone_tower_cells;
  float lone_bottom_cells;  ///< They cannot fall, so a match must come to them.
  float lone_low_cells;
  float grouped_columns;  ///< Those with no lone cell, which are likely to empty.
  float grouped_share;    ///< Of all cells, those that could be taken now.
};
static_assert(sizeof(BoardFeatures) == board_features * sizeof(float));

/// `singles` is the cells that are in no group.
HWY_INLINE ColourFeatures describe_colour(Set cells, int size, Set singles, Set low_rows) {
  const Set beside = cells.left() | cells.right();
  const Set pairs_across = cells & cells.left();
  // Euler's formula counts the groups, less any holes that they enclose.
  const int runs = (cells - cells.up()).size();
  const int groups = runs - (pairs_across - pairs_across.up()).size();
  const Set lonely = cells & singles;
  const int lone_cells = lonely.size();
  const Set near = beside.up() | beside.down() | cells.up().up() | cells.down().down();
  const unsigned columns = cells.columns();
  const unsigned span = (2U << (31 - __builtin_clz(columns | 1U))) - (columns & -columns);
  const unsigned cut_off = columns & ~(columns << 1U) & ~(columns >> 1U);
  return {
      .size = relative(size, 30),
      .smallness = share(1, size),
      .is_last_cell = size == 1 ? 1.F : 0.F,
      .groups = relative(groups, 10),
      .groups_share = share(groups, size),
      .wholeness = 1 / static_cast<float>(std::max(groups, 1)),
      .lone_cells = relative(lone_cells, 6),
      .lone_share = share(lone_cells, size),
      .isolated_cells = relative((lonely - near).size(), 3),
      .vertical_runs = relative(runs, 20),
      .columns = relative(popcount(columns), 8),
      .gap_columns = relative(columns == 0 ? 0 : popcount(span & ~columns), 2),
      .stranded_columns = relative(popcount(cut_off & lonely.columns()), 1),
      .column_spans = relative(popcount(columns & ~(columns << 1U)), 2),
      .low_cells = relative((cells & low_rows).size(), 10),
      .near_misses = relative(popcount(columns & (columns >> 1U) & ~pairs_across.columns()), 4)};
}

HWY_INLINE BoardFeatures describe_board(Set occupied, int size, Set in_groups, Set low_rows) {
  const Set singles = occupied - in_groups;
  const Set towers = occupied - occupied.left() - occupied.right();
  const unsigned columns = occupied.columns();
  return {.columns = relative(popcount(columns), 8),
          .right_edge = relative((occupied - occupied.left()).size(), 15),
          .tower_cells = relative(towers.size(), 6),
          .lone_tower_cells = relative((towers & singles).size(), 4),
          .lone_bottom_cells = relative((singles - occupied.up()).size(), 5),
          .lone_low_cells = relative((singles & low_rows).size(), 12),
          .grouped_columns = relative(popcount(columns & ~singles.columns()), 4),
          .grouped_share = share(in_groups.size(), size)};
}

/// `colours` is the highest colour in the game.
HWY_INLINE ColourRanks describe(const Bitboard& position, Set in_groups, int colours, Rules rules,
                                Features& out) {
  const Set occupied = position.occupied();
  const Set singles = occupied - in_groups;
  const Set low_rows = occupied - occupied.up().up().up();
  std::array<Set, bitboard_colours> cells;
  std::array<int, bitboard_colours> sizes{};
  for (int i = 0; i < bitboard_colours; ++i) {
    cells[i] = position.of_colour(i + 1);
    if (i < colours) sizes[i] = cells[i].size();
  }
  colours = std::max(colours, static_cast<int>(colour_ranks));
  const auto ranks = ranks_of(sizes, colours);

  out.prizes = {};
  out.prizes[bonus_prize] = static_cast<float>(clearing_bonus(rules));
  unsigned ranks_seen = 0;
  int total = 0;
  for (int i = 0; i < colours; ++i) {
    float* const inputs = &out.inputs[ranks[i] * features_per_colour];
    const auto own = std::bit_cast<std::array<float, features_per_colour>>(
        describe_colour(cells[i], sizes[i], singles, low_rows));
    if (has_bit(ranks_seen, ranks[i])) {  // The smallest colours share the last rank.
      for (std::size_t k = 0; k < own.size(); ++k) inputs[k] += own[k];
    } else {
      std::memcpy(inputs, own.data(), sizeof(own));
    }
    ranks_seen |= 1U << ranks[i];
    out.prizes[ranks[i]] += static_cast<float>(points_for(rules, std::max(sizes[i], 2)));
    total += sizes[i];
  }

  const BoardFeatures board = describe_board(occupied, total, in_groups, low_rows);
  std::memcpy(&out.inputs[colour_ranks * features_per_colour], &board, sizeof(board));
  return ranks;
}

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
