// The dense sweep's plan, flattened for a device. cpu/brainvita/dense/layout.hpp explains the
// bitmap and its terms, and device_tables.cpp there fills these in.
//
// The tables describe lines of three cells, and not jumps. A jump along a line, either way, flips
// all three cells. Just one end has a peg both before and after it, and the middle has one only
// before. So the same tables serve the forward sweep, the backward sweep and the count of legal
// jumps. Nor do they list each page's jumps, which on a large board takes the host longer than a
// GPU takes to sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/brainvita/dense_block.hpp"
#include "kernels/brainvita/frontier_task.hpp"

namespace puzzlebench::device::dense {

inline constexpr int most_inner_cells = 13;

/// A warp looks at this many lines at once, one in each lane.
inline constexpr int lines_per_group = 32;

/// The number of a block in `masks`. Where it depends on the coset, the coset is XORed in.
using Mask = std::uint16_t;

/// Consecutive pages by consecutive slots, all of one weight and number of outer pegs. Warps are
/// numbered through the tiles, from light to heavy, and slot by slot within a page.
struct alignas(16) Tile {
  std::uint64_t first_warp;
  std::uint32_t first_page;
  std::uint16_t first_slot;
  std::uint8_t slots;
  std::uint8_t outer_pegs;
};

struct alignas(8) Page {
  std::uint32_t pattern;
  std::uint16_t stabiliser;
  std::uint8_t coset;
};

/// Where a pattern of the page cells is stored: as `page`, which is its image under `symmetry`.
struct alignas(8) Alias {
  std::uint32_t page;
  std::uint8_t symmetry;
  std::uint8_t coset;  ///< Of `page`.
};

/// Where a pattern of the slot cells is.
struct alignas(4) Place {
  std::uint16_t first_word;  ///< Of its block, in its page.
  std::uint16_t coset;
};

/// A line with an outer cell in the middle, as patterns of the page cells.
struct alignas(16) Line {
  std::uint32_t middle;
  std::uint32_t ends;
  /// The bits whose inner pegs fill just one of the line's ends, or 0 if both ends are outer.
  Mask odd_ends;
};

/// What a jump along a line's image under some symmetry does to the other cells.
struct alignas(8) LineImage {
  std::uint16_t slot_cells;
  std::uint16_t flip;  ///< Bit i of a block moves to bit i XOR this.
  Mask odd_ends;
  std::uint16_t page_coset;  ///< The change in the page's share of the coset.
};

/// A bit for each line of a group.
struct alignas(8) LineStates {
  std::uint32_t middle_pegged;
  std::uint32_t odd_ends;  ///< An odd number of the ends has a peg.

  PUZZLEBENCH_HOST_DEVICE LineStates operator^(LineStates other) const {
    return {middle_pegged ^ other.middle_pegged, odd_ends ^ other.odd_ends};
  }
};

/// A line of three inner cells. Its jumps stay within a block.
struct alignas(8) InnerLine {
  Mask before_jump;
  Mask after_jump;
  std::uint16_t flip;
};

/// A position that is marked without a jump leading to it.
struct Seed {
  std::uint64_t word;  ///< In the bitmap.
  std::uint64_t bit;
};

/// Swaps each bit in `mask` with the one `distance` places above it, which is a power of two. A
/// symmetry maps a block's indices linearly, and any such map is a few of these.
struct alignas(4) Shear {
  Mask mask;
  std::uint16_t distance;
};

struct alignas(8) Symmetry {
  std::uint16_t first_shear;
  std::uint16_t end_shear;
  Mask not_lowered;
};

struct Shape {
  /// A block is stored as 2 to this power words. It is under 3 on a board with few index cells.
  std::uint32_t word_bits;
  std::uint32_t words_per_page;
  std::uint32_t slots;
  std::uint32_t cosets;
  std::uint32_t inner_cells;
  std::uint32_t line_count;  ///< Rounded up to whole groups, with lines that have no cells.
  Mask with_pegs;            ///< For each number of inner pegs in turn.
  bool inner_lines_meet;     ///< Whether one jump within a block can allow another.

  /// A lane holds a word, so these are the warps that take one page's run of `run_slots`.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t warps_for(std::uint32_t run_slots) const {
    return ((run_slots << word_bits) + 31) / 32;
  }
};

/// `Array` is a vector on the host and a span on the device.
template <template <class> class Array>
struct LayoutOf {
  Shape shape;
  Array<Tile> tiles;
  Array<Page> pages;
  Array<Alias> aliases;              ///< By pattern.
  Array<std::uint16_t> slot_images;  ///< The pattern, by symmetry and slot.
  Array<Place> places;               ///< By pattern.
  Array<Line> lines;
  Array<LineImage> line_images;  ///< By symmetry and line.
  Array<LineStates> slot_lines;  ///< The slot cells' share, by group and slot.
  Array<InnerLine> inner_lines;
  Array<Block> masks;
  Array<Symmetry> symmetries;
  Array<std::uint16_t> image_flips;  ///< By symmetry and coset. It comes before the shears.
  Array<Shear> shears;
  Array<Seed> seeds;
};

/// With this, `resize` leaves new items unwritten. The threads that fill a large array in then
/// share its page faults too.
template <class Item>
struct Unwritten : std::allocator<Item> {
  void construct(Item* place) { new (place) Item; }
};

template <class Item>
using HostArray = std::vector<Item, Unwritten<Item>>;

/// The blocks of one weight, which are independent.
struct Wave {
  std::uint64_t first_warp = 0;
  std::uint64_t end_warp = 0;
  /// Its part of `seeds`: any start, and then the finishes.
  std::size_t first_start = 0;
  std::size_t first_finish = 0;
  std::size_t end_finish = 0;
};

struct Tables {
  /// The counts by number of pegs. Here `jumps` are those out of the level.
  using Result = std::vector<LevelCounts>;

  LayoutOf<HostArray> layout{};
  std::vector<Wave> waves;  ///< From light to heavy.
  bool counts_winning = false;
  int pegs_at_end = 1;

  [[nodiscard]] std::size_t words() const {
    return layout.pages.size() * layout.shape.words_per_page;
  }
};

}  // namespace puzzlebench::device::dense
