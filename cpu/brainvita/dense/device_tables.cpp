#include "cpu/brainvita/dense/device_tables.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cpu/brainvita/dense/count_plan.hpp"
#include "cpu/brainvita/dense/sweep_plan.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

namespace flat = device::dense;

static_assert(flat::most_inner_cells == max_inner_cells &&
              flat::Block::index_bits == max_index_cells);

class Flattener {
 public:
  Flattener(const Plan& plan, flat::Tables& tables)
      : plan_(plan), outer_(plan.outer), tables_(tables), layout_(tables.layout) {}

  void flatten() {
    layout_.shape.blocks_per_page = plan_.layout.blocks_per_page;
    layout_.shape.slots = static_cast<std::uint32_t>(outer_.slot_patterns.size());
    layout_.shape.cosets = plan_.inner.cosets();
    add_tiles();
    add_places();
    add_symmetries();
    add_counting();
    tables_.forwards = flatten_sweep(SweepPlan(plan_, Direction::forwards));
    if (tables_.counts_winning)
      tables_.backwards = flatten_sweep(SweepPlan(plan_, Direction::backwards));
  }

 private:
  [[nodiscard]] flat::Mask next_mask() const {
    return static_cast<flat::Mask>(layout_.masks.size());
  }

  /// Adds `of_coset(coset)` for every coset.
  template <class OfCoset>
  flat::Mask add_masks(OfCoset of_coset) {
    const flat::Mask first = next_mask();
    for (unsigned coset = 0; coset < plan_.inner.cosets(); ++coset)
      layout_.masks.push_back(std::bit_cast<flat::Block>(Block(of_coset(coset))));
    return first;
  }
  flat::Mask add_masks(const ByCoset<Block>& masks) {
    return add_masks([&](unsigned coset) { return masks[coset]; });
  }

  /// The bands of one parity are consecutive, and fill a page exactly.
  [[nodiscard]] std::uint16_t block_in_page(std::size_t band, std::size_t offset) const {
    return static_cast<std::uint16_t>((outer_.slot_bands[band].begin + offset) %
                                      plan_.layout.blocks_per_page);
  }

  void add_tiles() {
    std::vector<std::vector<std::pair<Band, Band>>> by_weight(plan_.layout.total_weight() + 1);
    for (const Band& pages : outer_.page_bands) {
      for (const Band& slots : outer_.slot_bands) {
        if (pages.parity == slots.parity)
          by_weight[pages.weight + slots.weight].emplace_back(pages, slots);
      }
    }
    std::uint64_t threads = 0;
    tables_.waves = {0};
    for (const auto& wave : by_weight) {
      for (const auto& [pages, slots] : wave) {
        layout_.tiles.push_back({threads, pages.begin, static_cast<std::uint16_t>(slots.begin),
                                 static_cast<std::uint8_t>(slots.size()),
                                 static_cast<std::uint8_t>(pages.pegs + slots.pegs)});
        threads += pages.size() * slots.size();
      }
      tables_.waves.push_back(threads);
    }
  }

  void add_places() {
    for (std::uint32_t page = 0; page < outer_.pages.size(); ++page) {
      layout_.pages.push_back(
          {outer_.pages[page].stabiliser, static_cast<std::uint8_t>(outer_.coset_of_page(page))});
    }
    for (const Place& place : outer_.places)
      layout_.places.push_back({block_in_page(place.band, place.offset), place.coset});
    for (const std::vector<Place>& images : outer_.slot_images) {
      for (const Place& image : images) {
        layout_.slot_images.push_back(static_cast<std::uint16_t>(
            outer_.slot_patterns[outer_.slot_bands[image.band].begin + image.offset]));
      }
    }
  }

  /// Reduces a linear map to the identity by Gauss-Jordan elimination. Each row operation is a
  /// shear, and its own inverse, so the map is their product.
  void add_shears(IndexMap map, flat::Mask with_index_bit) {
    const auto shear = [&](int if_bit, unsigned flip) {
      if (flip == 0) return;
      for (std::uint16_t& unit : map.units) {
        if (has_bit(unit, if_bit)) unit ^= static_cast<std::uint16_t>(flip);
      }
      layout_.shears.push_back({with_index_bit + if_bit, static_cast<std::uint16_t>(flip)});
    };
    for (int k = 0; k < max_index_cells; ++k) {
      if (!has_bit(map.units[k], k)) shear(lowest_bit(map.units[k] & ~low_bits(k)), 1U << k);
      shear(k, map.units[k] ^ (1U << k));
    }
  }

  void add_symmetries() {
    const flat::Mask with_index_bit = next_mask();
    layout_.masks.resize(with_index_bit + max_index_cells);
    for (int index = 0; index < block_bits; ++index) {
      for (const int k : SetBits(index))
        layout_.masks[with_index_bit + k].word[index / 64] |= bit(index % 64);
    }
    layout_.symmetries.push_back({});  // The identity.
    layout_.image_flips.resize(plan_.inner.cosets());
    for (std::size_t symmetry = 1; symmetry < plan_.symmetries.size(); ++symmetry) {
      const ByCoset<IndexMap>& maps = plan_.inner.image_sources(symmetry);
      for (unsigned coset = 0; coset < plan_.inner.cosets(); ++coset)
        layout_.image_flips.push_back(maps[coset].offset);
      const auto first = static_cast<std::uint32_t>(layout_.shears.size());
      add_shears(maps[0], with_index_bit);
      layout_.symmetries.push_back({first, static_cast<std::uint32_t>(layout_.shears.size()),
                                    add_masks(plan_.inner.not_lowered_by(symmetry))});
    }
  }

  void add_filter(const JumpFilter& filter) {
    for (const Page& page : outer_.pages)
      layout_.allowed_by_page.push_back(filter.allowed_by_page(page.pattern));
    std::ranges::copy(filter.allowed_by_slot(), std::back_inserter(layout_.allowed_by_slot));
    ++layout_.shape.filters;
  }

  void add_counting() {
    const CountPlan counting(plan_);
    add_filter(counting.mixed_jumps);
    for (const JumpFilter& filter : counting.outer_jumps) add_filter(filter);

    layout_.shape.with_pegs = next_mask();
    for (int pegs = 0; pegs <= max_inner_cells; ++pegs)
      add_masks([&](unsigned coset) { return plan_.inner.with_pegs(coset, pegs); });
    layout_.shape.mixed_jumps = next_mask();
    for (const auto& line : counting.mixed_lines) {
      for (const int way : {1, 2}) add_masks([&](unsigned coset) { return line[coset][way]; });
    }
    layout_.shape.inner_lines = next_mask();
    layout_.shape.inner_line_count = static_cast<std::uint32_t>(counting.inner_lines.size());
    for (const ByCoset<Block>& line : counting.inner_lines) add_masks(line);
  }

  flat::SweepOf<flat::HostArray> flatten_sweep(const SweepPlan& sweep) {
    const flat::InnerStep no_change{add_masks([](unsigned /*coset*/) { return ~Block{}; }), 0};
    std::vector<flat::InnerStep> inner_steps;
    inner_steps.reserve(sweep.inner_steps.size());
    for (const InnerStep& step : sweep.inner_steps)
      inner_steps.push_back({add_masks(step.mask), static_cast<std::uint16_t>(step.flip.pattern)});

    flat::SweepOf<flat::HostArray> result;
    result.first_steps = sweep.first_steps;
    result.steps.reserve(sweep.steps.size());
    for (const Step& step : sweep.steps) {
      const SlotChange change = sweep.slot_changes[step.first_range / outer_.slot_bands.size()];
      result.steps.push_back(
          {step.source_page, change.cells, change.pegs_after,
           step.inner_step == Step::no_inner_cell ? no_change : inner_steps[step.inner_step],
           step.symmetry, step.target_coset});
    }
    for (const std::uint8_t step : sweep.within_block)
      result.within_block.push_back(inner_steps[step]);
    for (const Seed& seed : sweep.seeds) {
      result.seeds.push_back({(std::uint64_t{seed.run.page} * plan_.layout.blocks_per_page) +
                                  block_in_page(seed.run.band, seed.offset),
                              static_cast<int>(seed.index)});
    }
    return result;
  }

  const Plan& plan_;
  const OuterTables& outer_;
  flat::Tables& tables_;
  flat::LayoutOf<flat::HostArray>& layout_;
};

}  // namespace

device::dense::Tables make_device_tables(const Plan& plan, bool counts_winning) {
  flat::Tables tables;
  tables.counts_winning = counts_winning;
  Flattener(plan, tables).flatten();
  return tables;
}

}  // namespace puzzlebench::brainvita::detail
