#include "cpu/brainvita/dense/count_plan.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "cpu/brainvita/dense/pattern_table.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// The jumps with `least` to `most` inner cells. Opposite jumps stay side by side.
std::vector<Jump> jumps_with_inner_cells(const Plan& plan, int least, int most) {
  std::vector<Jump> jumps;
  std::ranges::copy_if(plan.puzzle.board.jumps(), std::back_inserter(jumps), [&](const Jump& jump) {
    const int count = popcount(jump.cells() & plan.layout.inner());
    return count >= least && count <= most;
  });
  return jumps;
}

ByCoset<Block> inner_cells_allow(const Plan& plan, const Jump& jump) {
  return plan.inner.matching(jump.cells(), jump.pegs_before());
}

}  // namespace

JumpFilter::JumpFilter(const Plan& plan, std::span<const Jump> jumps)
    : all_(low_bits(static_cast<int>(jumps.size()))) {
  assert(jumps.size() <= 64);
  std::array<std::uint64_t, max_cells> need_peg{};
  std::array<std::uint64_t, max_cells> need_hole{};
  for (int i = 0; i < std::ssize(jumps); ++i) {
    need_peg[jumps[i].from] |= bit(i);
    need_peg[jumps[i].over] |= bit(i);
    need_hole[jumps[i].to] |= bit(i);
  }
  for (const int cell : SetBits(plan.layout.page))
    page_cells_.push_back({~need_peg[cell], ~need_hole[cell]});

  const auto on_slot_cells = [&](const auto& needs) {
    return pattern_table(
        plan.layout.slot, std::uint64_t{0}, [&](int cell) { return needs[cell]; }, std::bit_or{});
  };
  const auto blocked_by_pegs = on_slot_cells(need_hole);
  const auto blocked_by_holes = on_slot_cells(need_peg);
  const std::size_t full = blocked_by_holes.size() - 1;
  for (const std::uint32_t pattern : plan.outer.slot_patterns) {
    allowed_by_slot_.push_back(~(blocked_by_pegs[pattern] | blocked_by_holes[full ^ pattern]));
  }
}

CountPlan::CountPlan(const Plan& plan) : mixed_jumps(plan, jumps_with_inner_cells(plan, 1, 2)) {
  const std::vector<Jump> outer = jumps_with_inner_cells(plan, 0, 0);
  for (std::size_t first = 0; first < outer.size(); first += 64) {
    outer_jumps.emplace_back(
        plan, std::span(outer).subspan(first, std::min<std::size_t>(64, outer.size() - first)));
  }

  // No position allows both jumps along a line, so their union counts them.
  const std::vector<Jump> mixed = jumps_with_inner_cells(plan, 1, 2);
  mixed_lines.resize(mixed.size() / 2);
  for (std::size_t line = 0; line < mixed_lines.size(); ++line) {
    const ByCoset<Block> one = inner_cells_allow(plan, mixed[2 * line]);
    const ByCoset<Block> other = inner_cells_allow(plan, mixed[(2 * line) + 1]);
    for (unsigned coset = 0; coset < plan.inner.cosets(); ++coset) {
      mixed_lines[line][coset] = {Block{}, one[coset], other[coset], one[coset] | other[coset]};
    }
  }
  const std::vector<Jump> inner = jumps_with_inner_cells(plan, 3, 3);
  inner_lines.resize(inner.size() / 2);
  for (std::size_t line = 0; line < inner_lines.size(); ++line) {
    std::ranges::transform(inner_cells_allow(plan, inner[2 * line]),
                           inner_cells_allow(plan, inner[(2 * line) + 1]),
                           inner_lines[line].begin(), std::bit_or{});
  }
}

}  // namespace puzzlebench::brainvita::detail
