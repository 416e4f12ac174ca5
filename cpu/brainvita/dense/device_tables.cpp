// Turns the dense sweep's plan into the flat arrays that kernels/brainvita/dense_tables.hpp
// describes.
#include "cpu/brainvita/dense/device_tables.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "cpu/brainvita/dense/pattern_table.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

namespace flat = device::dense;

static_assert(flat::most_inner_cells == max_inner_cells &&
              flat::Block::index_bits == max_index_cells);

/// A word holds the positions that differ in six index cells.
std::uint32_t word_bits_of(const Layout& layout) { return std::max(popcount(layout.index) - 6, 0); }

/// Calls `work(i)` for each entry of a table, in parallel if there are many.
template <class Work>
void for_each_entry(std::size_t count, Work work) {
  constexpr std::size_t entries_per_task = std::size_t{1} << 14U;
  for_each_range(count, entries_per_task, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  });
}

class Flattener {
 public:
  Flattener(const Plan& plan, flat::Tables& tables)
      : plan_(plan),
        cells_(plan.layout),
        outer_(plan.outer),
        tables_(tables),
        layout_(tables.layout) {}

  void flatten() {
    flat::Shape& shape = layout_.shape;
    shape.word_bits = word_bits_of(cells_);
    shape.words_per_page = cells_.blocks_per_page << shape.word_bits;
    shape.slots = static_cast<std::uint32_t>(outer_.slot_patterns.size());
    shape.cosets = plan_.inner.cosets();
    shape.inner_cells = popcount(cells_.inner());
    shape.with_pegs = next_mask();  // These come first, so that no line's mask is number 0.
    for (int pegs = 0; pegs <= popcount(cells_.inner()); ++pegs)
      add_masks([&](unsigned coset) { return plan_.inner.with_pegs(coset, pegs); });
    add_waves();
    add_places();
    add_lines();
    add_symmetries();
  }

 private:
  [[nodiscard]] flat::Mask next_mask() const {
    return static_cast<flat::Mask>(layout_.masks.size());
  }

  /// Adds `of_coset(coset)` for every coset, from a multiple of their number on.
  template <class OfCoset>
  flat::Mask add_masks(OfCoset of_coset) {
    while (layout_.masks.size() % plan_.inner.cosets() != 0) layout_.masks.push_back({});
    const flat::Mask first = next_mask();
    for (unsigned coset = 0; coset < plan_.inner.cosets(); ++coset)
      layout_.masks.push_back(std::bit_cast<flat::Block>(Block(of_coset(coset))));
    return first;
  }

  /// Adds the mask of the positions whose inner ones among `cells` hold either set of pegs.
  flat::Mask add_either(Cells cells, Cells pegs, Cells other_pegs) {
    const ByCoset<Block> one = plan_.inner.matching(cells, pegs);
    const ByCoset<Block> other = plan_.inner.matching(cells, other_pegs);
    return add_masks([&](unsigned coset) { return one[coset] | other[coset]; });
  }

  /// The bands of one parity are consecutive, and fill a page exactly.
  [[nodiscard]] std::uint16_t first_word(Place place) const {
    const std::uint32_t slot = outer_.slot_bands[place.band].begin + place.offset;
    return static_cast<std::uint16_t>(slot % cells_.blocks_per_page << layout_.shape.word_bits);
  }

  void add_waves() {
    std::vector<std::vector<std::pair<Band, Band>>> by_weight(cells_.total_weight() + 1);
    for (const Band& pages : outer_.page_bands) {
      for (const Band& slots : outer_.slot_bands) {
        if (pages.parity == slots.parity)
          by_weight[pages.weight + slots.weight].emplace_back(pages, slots);
      }
    }
    std::uint64_t warps = 0;
    for (int weight = 0; weight < std::ssize(by_weight); ++weight) {
      flat::Wave& wave = tables_.waves.emplace_back();
      wave.first_warp = warps;
      for (const auto& [pages, slots] : by_weight[weight]) {
        layout_.tiles.push_back({warps, pages.begin, static_cast<std::uint16_t>(slots.begin),
                                 static_cast<std::uint8_t>(slots.size()),
                                 static_cast<std::uint8_t>(pages.pegs + slots.pegs)});
        warps += pages.size() * layout_.shape.warps_for(slots.end - slots.begin);
      }
      wave.end_warp = warps;
      wave.first_start = layout_.seeds.size();
      add_seed(plan_.puzzle.start, weight);
      wave.first_finish = layout_.seeds.size();
      for (const Cells goal : plan_.puzzle.goals()) add_seed(goal, weight);
      wave.end_finish = layout_.seeds.size();
    }
  }

  /// Passes over a position of another weight, and any that the bitmap does not hold.
  void add_seed(Cells position, int weight) {
    if (cells_.weight_of(position) != weight || !plan_.address_of(position)) return;
    const std::uint64_t page = outer_.page_aliases[gather_bits(position, cells_.page)].page;
    const int index = plan_.inner.index_of(position);
    const std::uint32_t word =
        first_word(outer_.places[gather_bits(position, cells_.slot)]) + (index / 64);
    layout_.seeds.push_back({(page * layout_.shape.words_per_page) + word, bit(index % 64)});
  }

  void add_places() {
    layout_.pages.resize(outer_.pages.size());
    for_each_entry(outer_.pages.size(), [&](std::size_t i) {
      const Page& page = outer_.pages[i];
      layout_.pages[i] = {page.pattern, page.stabiliser, outer_.page_aliases[page.pattern].coset};
    });
    layout_.aliases.resize(outer_.page_aliases.size());
    for_each_entry(outer_.page_aliases.size(), [&](std::size_t i) {
      const PageAlias& alias = outer_.page_aliases[i];
      layout_.aliases[i] = {alias.page, alias.symmetry, layout_.pages[alias.page].coset};
    });
    for (const Place& place : outer_.places)
      layout_.places.push_back({first_word(place), place.coset});
    for (const std::vector<Place>& images : outer_.slot_images) {
      for (const Place& image : images) {
        layout_.slot_images.push_back(static_cast<std::uint16_t>(
            outer_.slot_patterns[outer_.slot_bands[image.band].begin + image.offset]));
      }
    }
  }

  /// A line is given as either of the jumps along it.
  void add_lines() {
    std::vector<Jump> lines;
    Cells on_inner_lines = 0;
    const std::vector<Jump>& jumps = plan_.puzzle.board.jumps();
    for (std::size_t i = 0; i < jumps.size(); i += 2) {
      const Jump& line = jumps[i];
      if (!has_bit(cells_.inner(), line.over)) {
        lines.push_back(line);
        continue;
      }
      layout_.inner_lines.push_back(
          {add_either(line.cells(), line.pegs_before(), jumps[i + 1].pegs_before()),
           add_either(line.cells(), bit(line.from), bit(line.to)),
           plan_.inner.index_of(line.cells())});
      if ((on_inner_lines & line.cells()) != 0) layout_.shape.inner_lines_meet = true;
      on_inner_lines |= line.cells();
    }
    // Only a line with a page cell can lead to an image, and each group turns its images back
    // itself.
    std::ranges::partition(lines,
                           [&](const Jump& line) { return (line.cells() & cells_.page) != 0; });
    for (std::size_t first = 0; first < lines.size(); first += flat::lines_per_group)
      add_group(std::span(lines).subspan(
          first, std::min<std::size_t>(flat::lines_per_group, lines.size() - first)));
    layout_.shape.line_count = static_cast<std::uint32_t>(layout_.lines.size());
    for (const Symmetry& symmetry : plan_.symmetries) {
      for (const Jump& line : lines) layout_.line_images.push_back(image_of(symmetry(line)));
      layout_.line_images.resize(layout_.line_images.size() + layout_.lines.size() - lines.size(),
                                 {});
    }
  }

  void add_group(std::span<const Jump> lines) {
    std::array<flat::LineStates, max_cells> by_cell{};
    for (std::size_t k = 0; k < lines.size(); ++k) {
      const Jump& line = lines[k];
      layout_.lines.push_back(
          {static_cast<std::uint32_t>(gather_bits(bit(line.over), cells_.page)),
           static_cast<std::uint32_t>(gather_bits(bit(line.from) | bit(line.to), cells_.page)),
           odd_ends_of(line)});
      by_cell[line.over].middle_pegged |= 1U << k;
      by_cell[line.from].odd_ends |= 1U << k;
      by_cell[line.to].odd_ends |= 1U << k;
    }
    layout_.lines.resize(layout_.lines.size() + flat::lines_per_group - lines.size(), {});
    const auto by_pattern =
        pattern_table(cells_.slot, flat::LineStates{}, [&](int cell) { return by_cell[cell]; });
    for (const std::uint32_t pattern : outer_.slot_patterns)
      layout_.slot_lines.push_back(by_pattern[pattern]);
  }

  flat::LineImage image_of(const Jump& line) {
    return {static_cast<std::uint16_t>(gather_bits(line.cells(), cells_.slot)),
            plan_.inner.index_of(line.cells()), odd_ends_of(line),
            cells_.tied_parity(line.cells() & cells_.page)};
  }

  flat::Mask odd_ends_of(const Jump& line) {
    const Cells ends = line.cells() & cells_.inner();
    if (ends == 0) return 0;
    const auto [known, is_new] = odd_ends_.try_emplace(ends);
    if (is_new) {
      const Cells one = bit(lowest_bit(ends));
      known->second = add_either(ends, one, ends == one ? one : ends ^ one);
    }
    return known->second;
  }

  /// Writes a linear map as a product of shears, each of which flips one bit of an index if some
  /// others have odd parity. Gauss-Jordan elimination by columns finds them: it reduces the matrix
  /// to the identity, and each of its steps is a shear that is its own inverse.
  void add_shears(const IndexMap& map,
                  const std::array<flat::Block, max_index_cells>& with_index_bit) {
    std::array<unsigned, max_index_cells> rows{};
    for (int column = 0; column < max_index_cells; ++column) {
      for (const int row : SetBits(map.units[column])) rows[row] |= 1U << column;
    }
    const auto first = std::ssize(layout_.shears);
    const auto shear = [&](int flipped_bit, unsigned others) {
      if (others == 0) return;
      for (unsigned& row : rows) row ^= has_bit(row, flipped_bit) ? others : 0;
      flat::Block odd{};
      for (const int k : SetBits(others)) odd = odd ^ with_index_bit[k];
      layout_.shears.push_back({next_mask(), static_cast<std::uint16_t>(1U << flipped_bit)});
      layout_.masks.push_back(odd ^ (odd & with_index_bit[flipped_bit]));
    };
    for (int k = 0; k < max_index_cells; ++k) {
      if (!has_bit(rows[k], k)) shear(lowest_bit(rows[k] & ~low_bits(k)), 1U << k);
      shear(k, rows[k] ^ (1U << k));
    }
    std::reverse(layout_.shears.begin() + first, layout_.shears.end());
  }

  void add_symmetries() {
    std::array<flat::Block, max_index_cells> with_index_bit{};
    for (int index = 0; index < block_bits; ++index) {
      for (const int k : SetBits(index)) with_index_bit[k].word[index / 64] |= bit(index % 64);
    }
    layout_.symmetries.push_back({});  // The identity.
    layout_.image_flips.resize(plan_.inner.cosets(), 0);
    for (std::size_t symmetry = 1; symmetry < plan_.symmetries.size(); ++symmetry) {
      const ByCoset<IndexMap>& maps = plan_.inner.image_sources(symmetry);
      for (unsigned coset = 0; coset < plan_.inner.cosets(); ++coset)
        layout_.image_flips.push_back(maps[coset].offset);
      const auto first = static_cast<std::uint16_t>(layout_.shears.size());
      add_shears(maps[0], with_index_bit);
      const ByCoset<Block>& not_lowered = plan_.inner.not_lowered_by(symmetry);
      layout_.symmetries.push_back({first, static_cast<std::uint16_t>(layout_.shears.size()),
                                    add_masks([&](unsigned coset) { return not_lowered[coset]; })});
    }
  }

  const Plan& plan_;
  const Layout& cells_;
  const OuterTables& outer_;
  flat::Tables& tables_;
  flat::LayoutOf<flat::HostArray>& layout_;
  std::map<Cells, flat::Mask> odd_ends_;  ///< By a line's inner ends.
};

}  // namespace

std::uint64_t device_bitmap_bytes(const Layout& layout) {
  return (static_cast<std::uint64_t>(layout.blocks()) << word_bits_of(layout)) *
         sizeof(std::uint64_t);
}

device::dense::Tables make_device_tables(const Plan& plan, bool counts_winning) {
  flat::Tables tables;
  tables.counts_winning = counts_winning;
  tables.pegs_at_end = plan.puzzle.pegs_at_end();
  Flattener(plan, tables).flatten();
  return tables;
}

}  // namespace puzzlebench::brainvita::detail
