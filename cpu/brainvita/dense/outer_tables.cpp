// The outer cells choose a position's block: some of them its page, and the others its slot in the
// page. This file numbers those patterns, and sorts them into bands whose blocks can be swept
// together.
#include "cpu/brainvita/dense/outer_tables.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>
#include <utility>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "cpu/brainvita/dense/pattern_table.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// Sorts patterns on `cells`, which come in rising order, into bands, and returns those. The
/// parities that the start has and a pattern lacks are left to the other cells. Pages take the
/// start's share, so slots pass an empty `start`.
std::vector<Band> sort_into_bands(std::vector<std::uint32_t>& patterns, const Layout& layout,
                                  Cells cells, Cells start) {
  const SplitTable parities(cells, layout.outer_parity(start),
                            [&](int cell) { return layout.outer_parity(bit(cell)); });
  // Weight and peg count in one number.
  constexpr int per_weight = max_page_cells + 1;
  const SplitTable loads(
      cells, 0, [&](int cell) { return (layout.weight[cell] * per_weight) + 1; }, std::plus{});
  // There are few parities and loads, so a counting sort does.
  std::map<Cells, std::vector<std::uint32_t>> places;
  const auto place_of = [&](std::uint32_t pattern) -> std::uint32_t& {
    std::vector<std::uint32_t>& by_load = places[parities[pattern]];
    const auto load = static_cast<std::size_t>(loads[pattern]);
    if (load >= by_load.size()) by_load.resize(load + 1);
    return by_load[load];
  };
  for (const std::uint32_t pattern : patterns) ++place_of(pattern);
  std::vector<Band> bands;
  for (auto& [parity, by_load] : places) {
    for (int load = 0; load < std::ssize(by_load); ++load) {
      if (by_load[load] == 0) continue;
      const std::uint32_t begin = bands.empty() ? 0 : bands.back().end;
      bands.push_back({parity, load / per_weight, load % per_weight, begin,
                       begin + std::exchange(by_load[load], begin)});
    }
  }
  for (const std::uint32_t pattern : std::vector(patterns)) patterns[place_of(pattern)++] = pattern;
  return bands;
}

/// The least pattern of each symmetric family, in rising order.
std::vector<std::uint32_t> least_of_families(const std::vector<SplitTable<std::uint32_t>>& images,
                                             std::size_t count) {
  constexpr std::size_t piece_size = std::size_t{1} << 14U;
  std::vector<std::vector<std::uint32_t>> pieces((count + piece_size - 1) / piece_size);
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t piece) {
    const std::size_t end = std::min(count, (piece + 1) * piece_size);
    for (auto pattern = static_cast<std::uint32_t>(piece * piece_size); pattern < end; ++pattern) {
      std::uint32_t least = pattern;
      for (const auto& image : images) least = std::min(least, image[pattern]);
      if (least == pattern) pieces[piece].push_back(pattern);
    }
  });
  std::vector<std::uint32_t> all;
  for (const auto& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  return all;
}

/// Stores one page of each symmetric family.
void add_pages(OuterTables& tables, const Layout& layout, const std::vector<Symmetry>& symmetries,
               Cells start) {
  std::vector<SplitTable<std::uint32_t>> images;
  images.reserve(symmetries.size());
  for (const Symmetry& symmetry : symmetries) {
    images.emplace_back(layout.page, 0,
                        [&](int cell) { return gather_bits(symmetry(bit(cell)), layout.page); });
  }
  const std::size_t count = bit(popcount(layout.page));
  std::vector<std::uint32_t> stored = least_of_families(images, count);
  tables.page_bands = sort_into_bands(stored, layout, layout.page, start);

  const SplitTable cosets(layout.page, layout.tied_parity(start),
                          [&](int cell) { return layout.tied_parity(bit(cell)); });
  tables.alias_memory = PageBuffer(count * sizeof(PageAlias));
  tables.page_aliases = tables.alias_memory.as<PageAlias>().first(count);
  tables.pages.resize(stored.size());
  constexpr std::uint32_t grain = 4096;
  const auto page_count = static_cast<std::uint32_t>(stored.size());
  tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, page_count, grain),
                    [&](const auto& range) {
                      for (std::uint32_t page = range.begin(); page < range.end(); ++page) {
                        Page& entry = tables.pages[page] = {stored[page], 0};
                        for (std::size_t symmetry = 0; symmetry < symmetries.size(); ++symmetry) {
                          const std::uint32_t image = images[symmetry][entry.pattern];
                          if (symmetry != 0 && image == entry.pattern)
                            entry.stabiliser |= static_cast<std::uint16_t>(1U << symmetry);
                          std::uint8_t back = 0;
                          while (images[back][image] != entry.pattern) ++back;
                          tables.page_aliases[image] = {page, back, cosets[image]};
                        }
                      }
                    });
}

void add_slots(OuterTables& tables, const Layout& layout, const std::vector<Symmetry>& symmetries) {
  std::vector<std::uint32_t>& patterns = tables.slot_patterns;
  patterns.resize(bit(popcount(layout.slot)));
  std::iota(patterns.begin(), patterns.end(), 0);
  tables.slot_bands = sort_into_bands(patterns, layout, layout.slot, 0);

  const auto cosets = pattern_table(layout.slot, std::uint8_t{0},
                                    [&](int cell) { return layout.tied_parity(bit(cell)); });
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
