// A jump touches three cells, each of which belongs to the page, the slot or the inside of a block.
// Its effect is therefore three independent steps, one for each. This file lists the steps before
// the sweep, so that the kernel has only to look them up.
#include "cpu/brainvita/dense/sweep_plan.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// Some cells that a jump flips, and the pegs that they hold after it.
using Condition = std::pair<Cells, Cells>;

class Compiler {
 public:
  Compiler(const Plan& plan, SweepPlan& sweep) : plan_(plan), layout_(plan.layout), sweep_(sweep) {}

  void compile() {
    std::vector<Jump> between_blocks;
    std::vector<Jump> within_block;
    for (const Jump& jump : plan_.puzzle.board.jumps()) {
      (has_bit(layout_.inner(), jump.over) ? within_block : between_blocks).push_back(jump);
    }
    sweep_.inner_steps.reserve((2 * max_mixed_lines) + within_block.size());
    add_steps(between_blocks);
    add_lines_within_block(within_block);
  }

 private:
  [[nodiscard]] Cells pegs_after(const Jump& jump) const {
    return sweep_.direction == Direction::forwards ? bit(jump.to) : jump.pegs_before();
  }

  [[nodiscard]] Condition condition_on(Cells part, const Jump& jump) const {
    return {jump.cells() & part, pegs_after(jump) & part};
  }

  /// What a jump does to the page cells.
  struct PageChange {
    std::uint32_t cells;
    std::uint32_t pegs_after;
    std::array<Step, max_symmetries> images;

    [[nodiscard]] bool leads_into(Page page) const { return (page.pattern & cells) == pegs_after; }
  };

  void add_steps(const std::vector<Jump>& jumps) {
    constexpr std::size_t pages_per_task = 256;
    std::vector<PageChange> changes;
    for (const Jump& jump : jumps) {
      PageChange change{static_cast<std::uint32_t>(gather_bits(jump.cells(), layout_.page)),
                        static_cast<std::uint32_t>(gather_bits(pegs_after(jump), layout_.page)),
                        {}};
      for (std::size_t i = 0; i < plan_.symmetries.size(); ++i)
        change.images[i] = image_step(jump, i);
      changes.push_back(change);
    }
    sweep_.ranges.resize(slot_changes_.size() * plan_.outer.slot_bands.size());
    sweep_.links.resize(link_count_);
    for_each_index(slot_changes_.size(), [&](std::size_t i) { add_links(i); });

    const std::vector<Page>& pages = plan_.outer.pages;
    std::vector<std::size_t>& firsts = sweep_.first_steps;
    firsts.resize(pages.size() + 1);
    for_each_range(pages.size(), pages_per_task, [&](std::size_t first, std::size_t end) {
      for (std::size_t page = first; page < end; ++page)
        firsts[page + 1] = std::ranges::count_if(
            changes, [&](const PageChange& change) { return change.leads_into(pages[page]); });
    });
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    sweep_.step_memory = PageBuffer(firsts.back() * sizeof(Step));
    sweep_.steps = sweep_.step_memory.as<Step>().first(firsts.back());
    for_each_range(pages.size(), pages_per_task, [&](std::size_t first, std::size_t end) {
      std::vector<std::uint32_t> leading(changes.size() + 1);
      for (std::size_t page = first; page < end; ++page)
        add_steps_into(pages[page], changes, leading, sweep_.steps.subspan(firsts[page]));
    });
  }

  /// `leading` is room for the numbers of the changes that lead into the page, and one more.
  void add_steps_into(Page page, std::span<const PageChange> changes,
                      std::span<std::uint32_t> leading, std::span<Step> steps) const {
    const OuterTables& outer = plan_.outer;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < changes.size(); ++i) {  // Branch-free, since they lead at random.
      leading[count] = i;
      count += changes[i].leads_into(page) ? 1 : 0;
    }
    const auto source_of = [&](std::uint32_t i) {
      return outer.page_aliases[page.pattern ^ changes[i].cells];
    };
    std::array<std::size_t, max_symmetries + 1> starts{};
    for (const std::uint32_t i : leading.first(count)) ++starts[source_of(i).symmetry + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const std::uint32_t i : leading.first(count)) {
      const PageAlias source = source_of(i);
      Step& step = steps[starts[source.symmetry]++] = changes[i].images[source.symmetry];
      step.source_page = source.page;
      step.target_coset ^= static_cast<std::uint8_t>(outer.coset_of_page(source.page));
    }
  }

  /// The step for the image of `original`, as if from a page whose coset is 0.
  Step image_step(const Jump& original, std::size_t symmetry) {
    const Jump jump = plan_.symmetries[symmetry](original);
    Step step{.first_range = ranges_for(condition_on(layout_.slot, jump)),
              .symmetry = static_cast<std::uint8_t>(symmetry),
              .target_coset = layout_.tied_parity(jump.cells() & layout_.page)};
    if ((jump.cells() & layout_.inner()) != 0)
      step.inner_step = inner_step_for(condition_on(layout_.inner(), jump));
    return step;
  }

  /// Sets aside the ranges and links of a condition on the slot cells, for `add_links` to fill.
  std::uint32_t ranges_for(Condition condition) {
    const auto [known, is_new] = ranges_.try_emplace(
        condition, static_cast<std::uint32_t>(ranges_.size() * plan_.outer.slot_bands.size()));
    if (!is_new) return known->second;
    slot_changes_.push_back({gather_bits(condition.first, layout_.slot),
                             gather_bits(condition.second, layout_.slot), link_count_});
    // `add_links` writes one ahead so as not to branch.
    link_count_ += static_cast<std::uint32_t>(
        (plan_.outer.slot_patterns.size() >> popcount(condition.first)) + 1);
    return known->second;
  }

  void add_links(std::size_t change) {
    const OuterTables& outer = plan_.outer;
    auto [cells, pegs, end] = slot_changes_[change];
    std::size_t range = change * outer.slot_bands.size();
    for (const Band& band : outer.slot_bands) {
      const std::uint32_t begin = end;
      std::uint16_t source_band = 0;
      for (std::uint32_t slot = band.begin; slot < band.end; ++slot) {
        const std::uint32_t pattern = outer.slot_patterns[slot];
        const Place source = outer.places[pattern ^ cells];
        const Place target = outer.places[pattern];
        sweep_.links[end] = {source.offset, target.offset, target.coset};
        const bool applies = (pattern & cells) == pegs;
        source_band = applies ? source.band : source_band;
        end += applies ? 1 : 0;
      }
      sweep_.ranges[range++] = {begin, static_cast<std::uint16_t>(end - begin), source_band};
    }
  }

  std::uint8_t inner_step_for(Condition condition) {
    const auto [known, is_new] =
        inner_steps_.try_emplace(condition, static_cast<std::uint8_t>(sweep_.inner_steps.size()));
    if (is_new) {
      sweep_.inner_steps.push_back({plan_.inner.matching(condition.first, condition.second),
                                    Flip(plan_.inner.index_of(condition.first))});
    }
    return known->second;
  }

  /// The two jumps along a line flip the same cells, so they make one step. Lines that are linked
  /// by shared cells allow at most two fewer jumps than they have cells, so that many passes over
  /// them are enough.
  void add_lines_within_block(const std::vector<Jump>& jumps) {
    std::vector<std::pair<int, std::uint8_t>> passes_and_steps;
    for (std::size_t i = 0; i < jumps.size(); i += 2) {
      const Cells line = jumps[i].cells();
      InnerStep step{plan_.inner.matching(line, pegs_after(jumps[i])),
                     Flip(plan_.inner.index_of(line))};
      const ByCoset<Block> other_way = plan_.inner.matching(line, pegs_after(jumps[i + 1]));
      std::ranges::transform(step.mask, other_way, step.mask.begin(), std::bit_or{});
      passes_and_steps.emplace_back(popcount(linked_cells(line, jumps)) - 2,
                                    static_cast<std::uint8_t>(sweep_.inner_steps.size()));
      sweep_.inner_steps.push_back(step);
    }
    for (int pass = 0; pass < max_inner_cells; ++pass) {
      for (const auto& [passes, step] : passes_and_steps) {
        if (pass < passes) sweep_.within_block.push_back(step);
      }
    }
  }

  static Cells linked_cells(Cells cells, const std::vector<Jump>& jumps) {
    for (Cells before = 0; before != cells;) {
      before = cells;
      for (const Jump& jump : jumps) {
        if ((jump.cells() & cells) != 0) cells |= jump.cells();
      }
    }
    return cells;
  }

  struct SlotChange {
    Cells cells;
    Cells pegs_after;
    std::uint32_t first_link;
  };

  const Plan& plan_;
  const Layout& layout_;
  SweepPlan& sweep_;
  std::map<Condition, std::uint32_t> ranges_;
  std::vector<SlotChange> slot_changes_;
  std::uint32_t link_count_ = 0;
  std::map<Condition, std::uint8_t> inner_steps_;
};

}  // namespace

SweepPlan::SweepPlan(const Plan& plan, Direction its_direction)
    : SweepPlan(plan, its_direction,
                its_direction == Direction::forwards ? std::vector{plan.puzzle.start}
                                                     : plan.puzzle.goals()) {}

SweepPlan::SweepPlan(const Plan& plan, Direction its_direction, std::span<const Cells> origins)
    : direction(its_direction) {
  Compiler(plan, *this).compile();
  // An origin that is stored as its image can be passed over, since that image is an origin too.
  for (const Cells origin : origins) {
    if (const auto address = plan.address_of(origin)) seeds.push_back(*address);
  }
}

}  // namespace puzzlebench::brainvita::detail
