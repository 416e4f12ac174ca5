#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/layout.hpp"
#include "cpu/common/page_buffer.hpp"

namespace puzzlebench::brainvita::detail {

/// Beyond this the bitmap takes terabytes.
inline constexpr int max_page_cells = 30;

/// The most slots in a band: 10 choose 5.
inline constexpr std::size_t max_band_slots = 252;
static_assert(max_slot_cells == 10);

/// Consecutive pages, or consecutive slots, whose patterns agree in parity, weight and peg count.
struct Band {
  /// A page holds the slots whose `parity` equals its own.
  Cells parity = 0;
  int weight = 0;
  int pegs = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// The blocks of one page in one band of slots. It is the unit of work.
struct Run {
  std::uint32_t page = 0;
  std::uint32_t band = 0;

  friend bool operator==(Run, Run) = default;
};

struct Page {
  std::uint32_t pattern = 0;
  std::uint16_t stabiliser =
      0;  ///< A bit for each symmetry but the identity that fixes the pattern.
};

/// Where a pattern of the page cells is stored: as `page`, which is its image under `symmetry`.
struct PageAlias {
  std::uint32_t page = 0;
  std::uint8_t symmetry = 0;
  std::uint8_t coset = 0;  ///< Of the pattern itself. XOR a slot's, it gives a block's.
};

/// Where a pattern of the slot cells is.
struct Place {
  std::uint16_t band = 0;
  std::uint8_t offset = 0;
  std::uint8_t coset = 0;
};

/// Which block holds which outer pegs. Slots are numbered band by band.
struct OuterTables {
  OuterTables(const Layout& layout, const std::vector<Symmetry>& symmetries, Cells start);

  /// The runs whose outer pegs have a given weight, or a given count.
  [[nodiscard]] std::vector<Run> runs_with(int Band::* measure, int value) const;

  /// Its number of blocks.
  [[nodiscard]] std::size_t size_of(Run run) const { return slot_bands[run.band].size(); }

  [[nodiscard]] unsigned coset_of_page(std::uint32_t page) const {
    return page_aliases[pages[page].pattern].coset;
  }

  std::vector<Page> pages;
  std::vector<Band> page_bands;
  /// On a large board this is over 100 MB, which the threads that fill it in also clear.
  PageBuffer alias_memory;
  std::span<PageAlias> page_aliases;  ///< By pattern.

  std::vector<Band> slot_bands;
  std::vector<std::uint32_t> slot_patterns;     ///< By slot.
  std::vector<Place> places;                    ///< By pattern.
  std::vector<std::vector<Place>> slot_images;  ///< By symmetry and slot. A band maps onto a band.
};

}  // namespace puzzlebench::brainvita::detail
