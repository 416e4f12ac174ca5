#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/plan.hpp"

namespace puzzlebench::brainvita::detail {

/// Forwards, a sweep marks what the start reaches. Backwards, it takes jumps back from the
/// finishes, and keeps only the marks that it meets.
enum class Direction : std::uint8_t { forwards, backwards };

/// What a jump does to the inner cells: it flips them, and keeps the bits in `mask`.
struct InnerStep {
  ByCoset<Block> mask;  ///< By the target block's coset.
  Flip flip;
};

/// What a jump does to the slot cells: it carries one block of a source run to one of a target run.
struct Link {
  std::uint8_t source_offset = 0;
  std::uint8_t target_offset = 0;
  std::uint8_t target_coset = 0;  ///< The slot's share of it.
};

/// A jump's links into one band. They all come from one band.
struct LinkRange {
  std::uint32_t begin = 0;
  std::uint16_t size = 0;
  std::uint16_t source_band = 0;
};

/// What a jump does to the page cells: it leads into a page from `source_page`.
///
/// The source may be stored as its image under a symmetry. The step is then the image of the jump,
/// and it yields the image of the target.
struct Step {
  static constexpr std::uint8_t no_inner_cell = 0xff;

  std::uint32_t source_page = 0;
  std::uint32_t first_range = 0;  ///< The range for a band is at this plus the band.
  std::uint8_t inner_step = no_inner_cell;
  std::uint8_t symmetry = 0;
  std::uint8_t target_coset = 0;  ///< The page's share of it.
};

/// A puzzle's jumps in one direction, compiled into operations on blocks.
struct SweepPlan {
  /// From the puzzle's start, or backwards from its goals.
  SweepPlan(const Plan& plan, Direction its_direction);
  /// From `origins`, which the plan's symmetries map onto each other.
  SweepPlan(const Plan& plan, Direction its_direction, std::span<const Cells> origins);

  [[nodiscard]] std::span<const Link> links_in(LinkRange range) const {
    return {links.data() + range.begin, range.size};
  }

  /// In order of symmetry.
  [[nodiscard]] std::span<const Step> steps_into(std::uint32_t page) const {
    return {steps.data() + first_steps[page], steps.data() + first_steps[page + 1]};
  }

  Direction direction;
  std::vector<Address> seeds;  ///< They are marked without a jump leading to them.
  PageBuffer step_memory;
  std::span<Step> steps;
  std::vector<std::size_t> first_steps;  ///< By page, and one more.
  std::vector<LinkRange> ranges;
  std::vector<Link> links;
  std::vector<InnerStep> inner_steps;
  /// The inner steps which, applied in this order, play every run of jumps within a block.
  std::vector<std::uint8_t> within_block;
};

}  // namespace puzzlebench::brainvita::detail
