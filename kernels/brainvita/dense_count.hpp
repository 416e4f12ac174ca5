// Counts the positions in a warp's blocks, and their legal jumps, by number of pegs. The blocks
// have as many outer pegs, so the warp adds up each level before it touches memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/brainvita/dense_site.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// Sums by number of pegs. Each sum has many copies, so that warps seldom meet at one.
struct Tallies {
  static constexpr std::size_t levels = 64 + dense::most_inner_cells + 1;
  static constexpr std::size_t count = 2 * levels;  ///< Positions by level, and then jumps.
  static constexpr std::size_t copies = 32;

  DeviceSpan<std::uint64_t> sums;

  PUZZLEBENCH_DEVICE void add(std::size_t tally, std::size_t adder, std::uint64_t amount) const {
    if (amount != 0) add_atomically(sums[(adder % copies * count) + tally], amount);
  }
};

/// A counter for each bit of a word. Plane k holds every counter's bit k.
struct BitCounters {
  static constexpr int planes = 6;  ///< An inner cell is on too few lines for a count to pass 63.

  std::uint64_t plane[planes]{};  // NOLINT(*-avoid-c-arrays): device code cannot call std::array.

  PUZZLEBENCH_DEVICE void add(std::uint64_t ones) {
    for (std::uint64_t& bits : plane) {
      const std::uint64_t carries = bits & ones;
      bits ^= ones;
      ones = carries;
    }
  }
  /// The sum of the `chosen` counters, as far as their planes from `First` up to `End` go.
  template <int First, int End>
  [[nodiscard]] PUZZLEBENCH_DEVICE unsigned sum(std::uint64_t chosen) const {
    unsigned total = 0;
    for (int k = First; k < End; ++k) total += popcount(plane[k] & chosen) << k;
    return total;
  }
};

/// The number of legal jumps from each position of a word.
struct JumpCounts {
  /// Most positions have under eight jumps with an inner cell, so the higher planes are often
  /// empty.
  static constexpr int usual_planes = 3;

  unsigned outer = 0;  ///< Those with no inner cell, which all the positions share.
  BitCounters inner;

  [[nodiscard]] PUZZLEBENCH_DEVICE bool are_usual() const {
    std::uint64_t higher = 0;
    for (int k = usual_planes; k < BitCounters::planes; ++k) higher |= inner.plane[k];
    return higher == 0;
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE unsigned sum(std::uint64_t positions, bool is_usual) const {
    const unsigned total = (outer * popcount(positions)) + inner.sum<0, usual_planes>(positions);
    return is_usual ? total : total + inner.sum<usual_planes, BitCounters::planes>(positions);
  }
};

PUZZLEBENCH_DEVICE warp::PerLane<JumpCounts> legal_jumps(const Site& site) {
  const DenseLayout& layout = site.layout;
  warp::PerLane<JumpCounts> jumps{};
  PUZZLEBENCH_NO_UNROLL
  for (std::uint32_t first = 0; first < layout.shape.line_count; first += dense::lines_per_group) {
    const LineGroup group = site.lines_from(first);
    warp::each([&](int lane) {
      const std::uint32_t open = group.open_lines(lane, /*middle_pegged=*/true);
      jumps[lane].outer += popcount32(open & ~group.with_inner_end);
      for (std::uint32_t rest = open & group.with_inner_end; rest != 0;) {
        const int line = take_highest_bit(rest);
        const std::uint64_t odd_ends = site.own_mask(layout.lines[first + line].odd_ends, lane);
        jumps[lane].inner.add(group.with_one_end(lane, line, odd_ends));
      }
    });
  }
  PUZZLEBENCH_NO_UNROLL
  for (std::uint32_t k = 0; k < static_cast<std::uint32_t>(layout.inner_lines.size()); ++k) {
    const dense::Mask legal = layout.inner_lines[k].before_jump;
    warp::each([&](int lane) { jumps[lane].inner.add(site.own_mask(legal, lane)); });
  }
  return jumps;
}

/// Only a page that some symmetry fixes holds more than one of a family. The least is kept.
PUZZLEBENCH_DEVICE void keep_canonical(const Site& site, Words& bits) {
  for (std::uint32_t rest = site.page.stabiliser; rest != 0;) {
    const int symmetry = take_highest_bit(rest);
    warp::each([&](int lane) {
      const std::uint32_t own = site.shares[lane].first_word;
      const std::uint32_t image = site.layout.places[site.slot_image(symmetry, lane)].first_word;
      if (image < own) bits[lane] = 0;
      if (image == own)
        bits[lane] &= site.own_mask(site.layout.symmetries[symmetry].not_lowered, lane);
    });
  }
}

/// Adds to `tallies` the positions in `bits`, one of each symmetric family, and if asked their
/// legal jumps. Warps that run at the same time should differ in `adder`.
PUZZLEBENCH_DEVICE void count(const Site& site, Words bits, bool counts_jumps,
                              const Tallies& tallies, std::size_t adder) {
  // One word carries both of a level's counts. A warp has 2,048 positions, which take the low bits,
  // and each has under 256 jumps.
  constexpr unsigned jumps_shift = 12;
  const dense::Shape& shape = site.layout.shape;
  keep_canonical(site, bits);
  if (!has_any(bits)) return;
  const auto jumps = counts_jumps ? legal_jumps(site) : warp::PerLane<JumpCounts>{};
  const bool is_usual = !warp::any([&](int lane) { return !jumps[lane].are_usual(); });

  warp::PerLane<std::uint32_t> counts{};  // Lane p keeps those for p inner pegs.
  PUZZLEBENCH_NO_UNROLL
  for (int pegs = 0; pegs <= static_cast<int>(shape.inner_cells); ++pegs) {
    const std::uint32_t both = warp::sum([&](int lane) -> unsigned {
      const std::uint64_t level =
          bits[lane] & site.own_mask(shape.with_pegs + (pegs * shape.cosets), lane);
      return popcount(level) + (counts_jumps ? jumps[lane].sum(level, is_usual) << jumps_shift : 0);
    });
    warp::each([&](int lane) { counts[lane] = lane == pegs ? both : counts[lane]; });
  }
  warp::each([&](int lane) {
    tallies.add(site.outer_pegs + lane, adder, counts[lane] % (1U << jumps_shift));
    tallies.add(Tallies::levels + site.outer_pegs + lane, adder, counts[lane] >> jumps_shift);
  });
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
