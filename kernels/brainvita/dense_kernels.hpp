// The dense sweep with a thread for each block. A thread pulls from the blocks whose jumps lead to
// its own, so no two write the same memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/brainvita/dense_tables.hpp"
#include "kernels/device/memory.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

using DenseLayout = dense::LayoutOf<DeviceSpan>;
using DenseSweep = dense::SweepOf<DeviceSpan>;

/// The block that a thread works on.
struct Site {
  PUZZLEBENCH_DEVICE Site(const DenseLayout& layout, std::uint64_t thread) {
    const auto has_begun = [&](std::size_t i) { return layout.tiles[i].first_thread <= thread; };
    const dense::Tile tile = layout.tiles[count_leading(layout.tiles.size(), has_begun) - 1];
    const std::uint64_t within = thread - tile.first_thread;
    page = tile.first_page + static_cast<std::uint32_t>(within / tile.slots);
    slot = tile.first_slot + static_cast<std::uint32_t>(within % tile.slots);
    const dense::Place place = layout.places[layout.slot_images[slot]];
    in_page = place.block;
    block = (std::uint64_t{page} * layout.shape.blocks_per_page) + in_page;
    coset = layout.pages[page].coset ^ place.coset;
    outer_pegs = tile.outer_pegs;
  }

  std::uint64_t block;
  std::uint32_t page;
  std::uint32_t slot;
  std::uint32_t in_page;
  unsigned coset;
  unsigned outer_pegs;
};

/// Forwards, marks what the start reaches. Backwards, keeps the marks that lead to a finish.
struct FillBlock {
  DenseLayout layout;
  DenseSweep sweep;
  DeviceSpan<dense::Block> bitmap;
  std::uint64_t first_thread;
  bool forwards;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    const Site site(layout, first_thread + i);
    if (!forwards && bitmap[site.block].empty()) return;
    dense::Block bits{};
    for (std::size_t k = 0; k < sweep.seeds.size(); ++k) {
      if (sweep.seeds[k].block == site.block)
        bits = bits | dense::Block::single(sweep.seeds[k].index);
    }
    const std::size_t end = sweep.first_steps[site.page + 1];
    for (std::size_t next = sweep.first_steps[site.page]; next < end;) {
      const unsigned symmetry = sweep.steps[next].symmetry;
      const unsigned pattern = layout.slot_images[(symmetry * layout.shape.slots) + site.slot];
      dense::Block image{};
      for (; next < end && sweep.steps[next].symmetry == symmetry; ++next) {
        const dense::Step step = sweep.steps[next];
        if ((pattern & step.slot_cells) == step.slot_pegs) image = image | pulled(step, pattern);
      }
      if (!image.empty()) bits = bits | from_image(image, symmetry, site.coset);
    }
    for (std::size_t k = 0; k < sweep.within_block.size() && !bits.empty(); ++k)
      bits = bits | played(bits, sweep.within_block[k], site.coset);
    bitmap[site.block] = forwards ? bits : bits & bitmap[site.block];
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE dense::Block played(const dense::Block& bits,
                                                       dense::InnerStep step,
                                                       unsigned coset) const {
    return bits.flipped(step.flip) & layout.masks[step.mask + coset];
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE dense::Block pulled(const dense::Step& step,
                                                       unsigned pattern) const {
    const std::uint64_t source = (std::uint64_t{step.source_page} * layout.shape.blocks_per_page) +
                                 layout.places[pattern ^ step.slot_cells].block;
    return played(bitmap[source], step.inner, step.page_coset ^ layout.places[pattern].coset);
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE dense::Block from_image(const dense::Block& image,
                                                           unsigned symmetry,
                                                           unsigned coset) const {
    dense::Block bits = image.flipped(layout.image_flips[(symmetry * layout.shape.cosets) + coset]);
    const dense::Symmetry entry = layout.symmetries[symmetry];
    for (std::uint32_t k = entry.first_shear; k < entry.end_shear; ++k) {
      const dense::Shear shear = layout.shears[k];
      bits = bits ^ ((bits ^ bits.flipped(shear.flip)) & layout.masks[shear.mask]);
    }
    return bits;
  }
};

/// Sums by number of pegs. Each sum has many copies, so that threads seldom meet at one.
struct Tallies {
  static constexpr std::size_t levels = 64 + dense::most_inner_cells + 1;
  static constexpr std::size_t count = 2 * levels;  ///< Positions by level, and then jumps.
  static constexpr std::size_t copies = 256;

  DeviceSpan<std::uint64_t> sums;

  /// A warp's threads get neighbouring copies, and distant threads get another set of them.
  PUZZLEBENCH_DEVICE void add(std::size_t tally, std::size_t thread, std::uint64_t amount) const {
    const std::size_t copy = (thread % 32) + (32 * (thread / 1024 % (copies / 32)));
    if (amount != 0) add_atomically(sums[(tally * copies) + copy], amount);
  }
};

struct SumCopies {
  Tallies tallies;
  DeviceSpan<std::uint64_t> totals;

  PUZZLEBENCH_DEVICE void operator()(std::size_t tally) const {
    std::uint64_t total = 0;
    for (std::size_t copy = 0; copy < Tallies::copies; ++copy)
      total += tallies.sums[(tally * Tallies::copies) + copy];
    totals[tally] = total;
  }
};

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.

/// A counter for each bit of a word. Plane k holds every counter's bit k.
struct BitCounters {
  static constexpr int planes = 6;  ///< An inner cell is on too few lines for a count to pass 63.

  std::uint64_t plane[planes]{};

  PUZZLEBENCH_DEVICE void add(std::uint64_t ones) {
    for (std::uint64_t& bits : plane) {
      const std::uint64_t carries = bits & ones;
      bits ^= ones;
      ones = carries;
    }
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE unsigned sum(std::uint64_t chosen) const {
    unsigned total = 0;
    for (int k = 0; k < planes; ++k) total += popcount(plane[k] & chosen) << k;
    return total;
  }
};

/// Counts a block's positions, one of each symmetric family, and if asked their legal jumps.
struct CountBlock {
  DenseLayout layout;
  DeviceSpan<dense::Block> bitmap;
  Tallies tallies;
  std::uint64_t first_thread;
  bool counts_jumps;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    const Site site(layout, first_thread + i);
    unsigned outer_jumps = 0;
    for (unsigned filter = 1; counts_jumps && filter < layout.shape.filters; ++filter)
      outer_jumps += popcount(allowed(site, filter));

    unsigned positions[dense::most_inner_cells + 1]{};
    unsigned jumps[dense::most_inner_cells + 1]{};
    for (int word = 0; word < dense::Block::word_count; ++word) {
      const std::uint64_t bits = canonical_bits(site, word);
      if (bits == 0) continue;
      const BitCounters inner_jumps = counts_jumps ? inner_jumps_of(site, word) : BitCounters{};
      PUZZLEBENCH_UNROLL
      for (unsigned pegs = 0; pegs <= dense::most_inner_cells; ++pegs) {
        const std::uint64_t level = bits & mask(layout.shape.with_pegs, pegs, site, word);
        if (level == 0) continue;
        positions[pegs] += popcount(level);
        jumps[pegs] += inner_jumps.sum(level);
      }
    }
    PUZZLEBENCH_UNROLL
    for (unsigned pegs = 0; pegs <= dense::most_inner_cells; ++pegs) {
      tallies.add(site.outer_pegs + pegs, i, positions[pegs]);
      tallies.add(Tallies::levels + site.outer_pegs + pegs, i,
                  jumps[pegs] + (outer_jumps * positions[pegs]));
    }
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t mask(dense::Mask first, unsigned which,
                                                      const Site& site, int word) const {
    return layout.masks[first + (which * layout.shape.cosets) + site.coset].word[word];
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t allowed(const Site& site, unsigned filter) const {
    return layout.allowed_by_page[(filter * layout.pages.size()) + site.page] &
           layout.allowed_by_slot[(filter * layout.shape.slots) + site.slot];
  }

  /// Only a page that some symmetry fixes holds more than one of a family. The least is kept.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t canonical_bits(const Site& site, int word) const {
    std::uint64_t bits = bitmap[site.block].word[word];
    for (const int symmetry : SetBits(layout.pages[site.page].stabiliser)) {
      const unsigned image =
          layout.places[layout.slot_images[(symmetry * layout.shape.slots) + site.slot]].block;
      if (image < site.in_page) return 0;
      if (image == site.in_page)
        bits &= mask(layout.symmetries[symmetry].not_lowered, 0, site, word);
    }
    return bits;
  }

  /// For each position of a word, its legal jumps that involve an inner cell.
  [[nodiscard]] PUZZLEBENCH_DEVICE BitCounters inner_jumps_of(const Site& site, int word) const {
    BitCounters counters;
    for (const int jump : SetBits(allowed(site, 0)))
      counters.add(mask(layout.shape.mixed_jumps, jump, site, word));
    for (unsigned line = 0; line < layout.shape.inner_line_count; ++line)
      counters.add(mask(layout.shape.inner_lines, line, site, word));
    return counters;
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
