// The dense sweep's plan, flattened for a device. cpu/brainvita/dense/layout.hpp explains the
// bitmap and its terms, and device_tables.cpp there fills these in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/brainvita/dense_block.hpp"

namespace puzzlebench::device::dense {

inline constexpr int most_inner_cells = 13;

/// The number of a block in `masks`. Where it depends on the coset, the coset is added.
using Mask = std::uint32_t;

/// Consecutive pages by consecutive slots, all of one weight and number of outer pegs. Threads are
/// numbered through the tiles, from light to heavy, and slot by slot within a page.
struct Tile {
  std::uint64_t first_thread;
  std::uint32_t first_page;
  std::uint16_t first_slot;
  std::uint8_t slots;
  std::uint8_t outer_pegs;
};

struct Page {
  std::uint16_t stabiliser;
  std::uint8_t coset;
};

/// Where a pattern of the slot cells is.
struct Place {
  std::uint16_t block;  ///< In its page.
  std::uint8_t coset;
};

/// What a jump does to the inner cells: it flips them, and keeps the bits in `mask`.
struct InnerStep {
  Mask mask;
  std::uint16_t flip;
};

/// A jump into a page, as its image under `symmetry`, which is how the source is stored.
struct Step {
  std::uint32_t source_page;
  std::uint16_t slot_cells;
  std::uint16_t slot_pegs;  ///< After the jump.
  InnerStep inner;
  std::uint8_t symmetry;
  std::uint8_t page_coset;
};

struct Seed {
  std::uint64_t block;
  int index;
};

/// Flips the bits in `mask` among themselves. A symmetry maps indices linearly, and any such map is
/// a few of these.
using Shear = InnerStep;

struct Symmetry {
  std::uint32_t first_shear;
  std::uint32_t end_shear;
  Mask not_lowered;
};

/// The tables of one direction. `Array` is a vector on the host and a span on the device.
template <template <class> class Array>
struct SweepOf {
  Array<std::size_t> first_steps;  ///< By page, and one more.
  Array<Step> steps;               ///< A page's are in order of symmetry.
  Array<InnerStep> within_block;
  Array<Seed> seeds;
};

/// The numbers and masks that both directions and the counting share.
struct Shape {
  std::uint32_t blocks_per_page;
  std::uint32_t slots;
  std::uint32_t cosets;
  Mask with_pegs;    ///< For each number of inner pegs in turn, and likewise below.
  Mask mixed_jumps;  ///< The positions whose inner pegs allow each.
  Mask inner_lines;  ///< The positions with a jump along each.
  std::uint32_t inner_line_count;
  std::uint32_t filters;
};

template <template <class> class Array>
struct LayoutOf {
  Shape shape;
  Array<Tile> tiles;
  Array<Page> pages;
  Array<std::uint16_t> slot_images;  ///< The pattern, by symmetry and slot.
  Array<Place> places;               ///< By pattern.
  Array<Block> masks;
  Array<Symmetry> symmetries;
  Array<std::uint16_t> image_flips;  ///< By symmetry and coset. It comes before the shears.
  Array<Shear> shears;
  /// By filter and page, or slot, a bit for each jump that those pegs allow. Filter 0 has the mixed
  /// jumps, and the others the outer ones.
  Array<std::uint64_t> allowed_by_page;
  Array<std::uint64_t> allowed_by_slot;
};

template <class Item>
using HostArray = std::vector<Item>;

struct Tables {
  LayoutOf<HostArray> layout{};
  /// The first thread of each weight, and one more. Blocks of one weight are independent.
  std::vector<std::uint64_t> waves;
  SweepOf<HostArray> forwards;
  SweepOf<HostArray> backwards;
  bool counts_winning = false;

  /// There may be more than threads, since parity can rule out a whole page.
  [[nodiscard]] std::size_t blocks() const {
    return layout.pages.size() * layout.shape.blocks_per_page;
  }
};

}  // namespace puzzlebench::device::dense
