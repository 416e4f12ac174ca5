// Computes a position's features, and runs the network of network.hpp on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "cpu/samegame/bitboard/network.hpp"
#include "cpu/samegame/bitboard/vector_set_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

inline constexpr hn::CappedTag<float, prize_count> floats;
inline constexpr std::size_t float_lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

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

/// Writes a colour's inputs, each scaled to about 1. `singles` is the cells in no group.
HWY_INLINE void describe_colour(Set cells, int size, Set singles, Set low_rows, float* out) {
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

  const auto n = static_cast<float>(size);
  const float per_cell = 1 / (n + 1);
  const auto put = [&](std::size_t i, auto count, float scale) {
    out[i] = static_cast<float>(count) * scale;
  };
  put(0, n, 1 / 30.F);
  put(1, per_cell, 2);
  put(2, size == 1 ? 1 : 0, 1);
  put(3, groups, 1 / 10.F);
  put(4, groups, 2 * per_cell);
  put(5, 1 / static_cast<float>(std::max(groups, 1)), 1);
  put(6, lone_cells, 1 / 6.F);
  put(7, lone_cells, 2 * per_cell);
  put(8, (lonely - near).size(), 1 / 3.F);
  put(9, runs, 1 / 20.F);
  put(10, popcount(columns), 1 / 8.F);
  put(11, columns == 0 ? 0 : popcount(span & ~columns), 1 / 2.F);
  put(12, popcount(cut_off & lonely.columns()), 1);
  put(13, popcount(columns & ~(columns << 1U)), 1 / 2.F);
  put(14, (cells & low_rows).size(), 1 / 10.F);
  put(15, popcount(columns & (columns >> 1U) & ~pairs_across.columns()), 1 / 4.F);
}

/// `colours` is the highest colour in the game.
HWY_INLINE ColourRanks describe(const Bitboard& position, Set in_groups, int colours, Rules rules,
                                Features& out) {
  const Set occupied = position.occupied();
  const Set singles = occupied - in_groups;
  const Set bottom_row = occupied - occupied.up();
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
    std::array<float, features_per_colour> more;
    const bool is_first = !has_bit(ranks_seen, ranks[i]);
    describe_colour(cells[i], sizes[i], singles, low_rows, is_first ? inputs : more.data());
    for (std::size_t k = 0; !is_first && k < more.size(); ++k) inputs[k] += more[k];
    ranks_seen |= 1U << ranks[i];
    out.prizes[ranks[i]] += static_cast<float>(points_for(rules, std::max(sizes[i], 2)));
    total += sizes[i];
  }

  float* const inputs = &out.inputs[colour_ranks * features_per_colour];
  const auto put = [&](std::size_t i, int count, float scale) {
    inputs[i] = static_cast<float>(count) * scale;
  };
  const Set no_neighbour = occupied - occupied.left() - occupied.right();
  const unsigned columns = occupied.columns();
  put(0, popcount(columns), 1 / 8.F);
  put(1, (occupied - occupied.left()).size(), 1 / 15.F);
  put(2, no_neighbour.size(), 1 / 6.F);
  put(3, (no_neighbour & singles).size(), 1 / 4.F);
  put(4, (singles & bottom_row).size(), 1 / 5.F);
  put(5, (singles & low_rows).size(), 1 / 12.F);
  put(6, popcount(columns & ~singles.columns()), 1 / 4.F);
  put(7, in_groups.size(), 2 / static_cast<float>(total + 1));
  return ranks;
}

template <bool Rectify, std::size_t Inputs, std::size_t Outputs>
HWY_INLINE void apply(const Layer<Inputs, Outputs>& layer, const std::array<float, Inputs>& in,
                      std::array<float, Outputs>& out) {
  // Two sets of sums keep more multiplications in flight.
  constexpr std::size_t vectors = Outputs / float_lanes;
  Floats even[vectors];  // NOLINT(*-avoid-c-arrays): std::array would drop the vectors' attributes.
  Floats odd[vectors];   // NOLINT(*-avoid-c-arrays)
  for (std::size_t v = 0; v < vectors; ++v) {
    even[v] = hn::LoadU(floats, &layer[Inputs][v * float_lanes]);
    odd[v] = hn::Zero(floats);
  }
  for (std::size_t i = 0; i < Inputs; i += 2) {
    for (std::size_t v = 0; v < vectors; ++v) {
      even[v] = hn::MulAdd(hn::Set(floats, in[i]), hn::LoadU(floats, &layer[i][v * float_lanes]),
                           even[v]);
      odd[v] = hn::MulAdd(hn::Set(floats, in[i + 1]),
                          hn::LoadU(floats, &layer[i + 1][v * float_lanes]), odd[v]);
    }
  }
  for (std::size_t v = 0; v < vectors; ++v) {
    const Floats sum = hn::Add(even[v], odd[v]);
    hn::StoreU(Rectify ? hn::Max(sum, hn::Zero(floats)) : sum, floats, &out[v * float_lanes]);
  }
}

/// The share of each prize that the network expects. `hope` is added to its outputs first.
HWY_INLINE Prizes expected_shares(const Network& network, const Features& features,
                                  const Prizes& hope) {
  std::array<float, hidden_count> first;
  std::array<float, hidden_count> second;
  Prizes outputs;
  apply<true>(network.first, features.inputs, first);
  apply<true>(network.second, first, second);
  apply<false>(network.last, second, outputs);
  const Floats half = hn::Set(floats, 0.5F);
  for (std::size_t i = 0; i < prize_count; i += float_lanes) {
    const Floats x = hn::Add(hn::LoadU(floats, &outputs[i]), hn::LoadU(floats, &hope[i]));
    hn::StoreU(hn::MulAdd(half, hn::Div(x, hn::Add(hn::Set(floats, 1), hn::Abs(x))), half), floats,
               &outputs[i]);
  }
  return outputs;
}

HWY_INLINE float expected_points(const Network& network, const Features& features,
                                 const Prizes& hope) {
  const Prizes shares = expected_shares(network, features, hope);
  Floats points = hn::Zero(floats);
  for (std::size_t i = 0; i < prize_count; i += float_lanes) {
    points =
        hn::MulAdd(hn::LoadU(floats, &shares[i]), hn::LoadU(floats, &features.prizes[i]), points);
  }
  return hn::GetLane(hn::SumOfLanes(floats, points));
}

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
