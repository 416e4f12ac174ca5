// Lays positions out for the network, with one in each lane.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "cpu/samegame/bitboard/lanes_simd.hpp"
#include "kernels/samegame/network.hpp"
#include "kernels/samegame/ranking.hpp"

HWY_BEFORE_NAMESPACE();
#include "cpu/samegame/bitboard/inference.hpp"
#include "kernels/samegame/features.hpp"

namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): std::array would drop the vectors' attributes.

/// Shuffles stay within blocks of this many lanes.
inline constexpr std::size_t block_lanes = 8;

/// Transposes the square of 8 x 8 words that each block of the rows makes, by three riffles.
HWY_INLINE void transpose_blocks(Lanes::Vector (&rows)[block_lanes]) {
  for (int riffle = 0; riffle < 3; ++riffle) {
    Lanes::Vector mixed[block_lanes];
    for (std::size_t i = 0; i < block_lanes / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(Lanes::tag, rows[i], rows[i + (block_lanes / 2)]);
      mixed[(2 * i) + 1] = hn::InterleaveUpper(Lanes::tag, rows[i], rows[i + (block_lanes / 2)]);
    }
    for (std::size_t i = 0; i < block_lanes; ++i) rows[i] = mixed[i];
  }
}

/// Any lanes beyond the positions get an empty board.
HWY_INLINE LaneBoards<Lanes> in_lanes(std::span<const Planes> positions) {
  constexpr std::size_t halves = bitboard_side / block_lanes;
  HWY_ALIGN std::uint16_t words[bitboard_planes * halves][block_lanes][Lanes::size];
  if (positions.size() < Lanes::size) std::memset(words, 0, sizeof(words));
  CellSet occupied{};
  for (std::size_t lane = 0; lane < positions.size(); ++lane) {
    const auto& planes = positions[lane].plane;
    occupied = occupied | planes[0] | planes[1] | planes[2];
    for (std::size_t part = 0; part < bitboard_planes * halves; ++part) {
      std::memcpy(&words[part][lane % block_lanes][lane - (lane % block_lanes)],
                  &planes[part / halves].word[2 * (part % halves)], 2 * block_lanes);
    }
  }
  LaneBoards<Lanes> boards;
  boards.width = static_cast<int>(std::bit_width(occupied.columns()));
  for (std::size_t part = 0; part < bitboard_planes * halves; ++part) {
    Lanes::Vector rows[block_lanes];
    for (std::size_t i = 0; i < block_lanes; ++i) rows[i] = hn::Load(Lanes::tag, words[part][i]);
    transpose_blocks(rows);
    for (std::size_t i = 0; i < block_lanes; ++i)
      boards.planes[part / halves][(block_lanes * (part % halves)) + i] = Lanes(rows[i]);
  }
  return boards;
}

// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
