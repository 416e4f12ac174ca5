#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/plan.hpp"

namespace puzzlebench::brainvita::detail {

/// Up to 64 jumps, a bit each, and which of them the outer pegs of a block allow.
class JumpFilter {
 public:
  JumpFilter(const Plan& plan, std::span<const Jump> jumps);

  [[nodiscard]] std::uint64_t allowed_by_page(std::uint32_t pattern) const {
    std::uint64_t jumps = all_;
    for (const auto& by_state : page_cells_) {
      jumps &= by_state[pattern & 1U];
      pattern >>= 1U;
    }
    return jumps;
  }
  [[nodiscard]] const std::vector<std::uint64_t>& allowed_by_slot() const {
    return allowed_by_slot_;
  }

 private:
  std::uint64_t all_;
  /// For each page cell, the jumps that a hole there allows, and those that a peg does.
  std::vector<std::array<std::uint64_t, 2>> page_cells_;
  std::vector<std::uint64_t> allowed_by_slot_;
};

/// The tables for counting the legal jumps from the positions in a block.
struct CountPlan {
  explicit CountPlan(const Plan& plan);

  /// Jumps with no inner cell. Each is legal in all of a block or in none of it.
  std::vector<JumpFilter> outer_jumps;
  /// Jumps with both kinds of cell. Bits 2k and 2k + 1 run either way along line k.
  JumpFilter mixed_jumps;
  /// By mixed line, coset and the line's two bits, the positions with a jump along it.
  std::vector<ByCoset<std::array<Block, 4>>> mixed_lines;
  /// By inner line and coset, the positions with a jump along it.
  std::vector<ByCoset<Block>> inner_lines;
};

}  // namespace puzzlebench::brainvita::detail
