// The outer cells choose a position's block: some of them its page, and the others its slot in the
// page. This file numbers those patterns, and sorts them into bands whose blocks can be swept
// together.
#include "cpu/brainvita/dense/outer_tables.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "cpu/brainvita/dense/pattern_table.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// The parities that the start has and a pattern on `cells` lacks are left to the other cells.
/// Pages take the start's share, so slots pass an empty `start`.
std::vector<std::uint8_t> coset_table(const Layout& layout, Cells cells, Cells start) {
  return pattern_table(cells, layout.tied_parity(start),
                       [&](int cell) { return layout.tied_parity(bit(cell)); });
}

/// Sorts patterns on `cells` into bands, and returns those. `start` is as for `coset_table`.
std::vector<Band> sort_into_bands(std::vector<std::uint32_t>& patterns, const Layout& layout,
                                  Cells cells, Cells start) {
  const auto parities = pattern_table(cells, layout.outer_parity(start),
                                      [&](int cell) { return layout.outer_parity(bit(cell)); });
  // Weight and peg count in one number.
  constexpr int per_weight = max_page_cells + 1;
  const auto loads = pattern_table(
      cells, 0, [&](int cell) { return (layout.weight[cell] * per_weight) + 1; }, std::plus{});
  const auto key = [&](std::uint32_t pattern) {
    return std::pair(parities[pattern], loads[pattern]);
  };
  std::ranges::sort(patterns, {},
                    [&](std::uint32_t pattern) { return std::pair(key(pattern), pattern); });

  std::vector<Band> bands;
  for (std::uint32_t i = 0; i < patterns.size(); ++i) {
    if (i == 0 || key(patterns[i]) != key(patterns[i - 1])) {
      const auto [parity, load] = key(patterns[i]);
      bands.push_back({parity, load / per_weight, load % per_weight, i, i});
    }
    ++bands.back().end;
  }
  return bands;
}

/// Stores the least pattern of each symmetric family.
void add_pages(OuterTables& tables, const Layout& layout, const std::vector<Symmetry>& symmetries,
               Cells start) {
  std::vector<std::vector<std::uint32_t>> images;
  images.reserve(symmetries.size());
  for (const Symmetry& symmetry : symmetries)
    images.push_back(image_table<std::uint32_t>(layout.page, symmetry));
  std::vector<std::uint32_t> least = images[0];
  for (const auto& image : images) {
    std::ranges::transform(least, image, least.begin(),
                           [](auto a, auto b) { return std::min(a, b); });
  }
  std::vector<std::uint32_t> stored;
  for (std::uint32_t pattern = 0; pattern < least.size(); ++pattern) {
    if (least[pattern] == pattern) stored.push_back(pattern);
  }
  tables.page_bands = sort_into_bands(stored, layout, layout.page, start);

  const auto cosets = coset_table(layout, layout.page, start);
  tables.page_aliases.resize(least.size());
  for (std::uint32_t page = 0; page < stored.size(); ++page) {
    Page& entry = tables.pages.emplace_back(Page{stored[page], 0});
    for (std::size_t symmetry = 0; symmetry < symmetries.size(); ++symmetry) {
      const std::uint32_t image = images[symmetry][entry.pattern];
      if (symmetry != 0 && image == entry.pattern)
        entry.stabiliser |= static_cast<std::uint16_t>(1U << symmetry);
      std::uint8_t back = 0;
      while (images[back][image] != entry.pattern) ++back;
      tables.page_aliases[image] = {page, back, cosets[image]};
    }
  }
}

void add_slots(OuterTables& tables, const Layout& layout, const std::vector<Symmetry>& symmetries) {
  std::vector<std::uint32_t>& patterns = tables.slot_patterns;
  patterns.resize(bit(popcount(layout.slot)));
  std::iota(patterns.begin(), patterns.end(), 0);
  tables.slot_bands = sort_into_bands(patterns, layout, layout.slot, 0);

  const auto cosets = coset_table(layout, layout.slot, 0);
  tables.places.resize(patterns.size());
  for (std::size_t index = 0; index < tables.slot_bands.size(); ++index) {
    const Band& band = tables.slot_bands[index];
    for (std::uint32_t slot = band.begin; slot < band.end; ++slot) {
      tables.places[patterns[slot]] = {static_cast<std::uint16_t>(index),
                                       static_cast<std::uint8_t>(slot - band.begin),
                                       cosets[patterns[slot]]};
    }
  }
  for (const Symmetry& symmetry : symmetries) {
    const auto images = image_table<std::uint16_t>(layout.slot, symmetry);
    auto& places = tables.slot_images.emplace_back(patterns.size());
    for (std::size_t slot = 0; slot < places.size(); ++slot)
      places[slot] = tables.places[images[patterns[slot]]];
  }
}

}  // namespace

OuterTables::OuterTables(const Layout& layout, const std::vector<Symmetry>& symmetries,
                         Cells start) {
  assert(popcount(layout.page) <= max_page_cells);
  add_pages(*this, layout, symmetries, start);
  add_slots(*this, layout, symmetries);
}

std::vector<Run> OuterTables::runs_with(int Band::* measure, int value) const {
  std::vector<Run> runs;
  for (std::uint32_t band = 0; band < slot_bands.size(); ++band) {
    const Band& slots = slot_bands[band];
    for (const Band& of_pages : page_bands) {
      if (of_pages.parity != slots.parity || of_pages.*measure + slots.*measure != value) continue;
      for (std::uint32_t page = of_pages.begin; page < of_pages.end; ++page)
        runs.push_back({page, band});
    }
  }
  return runs;
}

}  // namespace puzzlebench::brainvita::detail
