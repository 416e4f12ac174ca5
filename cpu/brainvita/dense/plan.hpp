#pragma once

#include <vector>

#include "cpu/brainvita/dense/inner_tables.hpp"
#include "cpu/brainvita/dense/layout.hpp"
#include "cpu/brainvita/dense/outer_tables.hpp"

namespace puzzlebench::brainvita::detail {

/// How a puzzle's positions map to bits. It refers to what it was made from.
struct Plan {
  Plan(const Puzzle& for_puzzle, const std::vector<Symmetry>& its_symmetries,
       const Layout& its_layout)
      : inner(its_layout, its_symmetries),
        outer(its_layout, its_symmetries, for_puzzle.start),
        puzzle(for_puzzle),
        symmetries(its_symmetries),
        layout(its_layout) {}

  /// Whether the bitmap has a bit for `position` itself. Parity rules some out, and others are
  /// stored as their images.
  [[nodiscard]] bool holds(Cells position) const {
    return outer.page_aliases[gather_bits(position, layout.page)].symmetry == 0 &&
           layout.jump_sums.contains(position ^ puzzle.start);
  }

  InnerTables inner;
  OuterTables outer;
  const Puzzle& puzzle;
  const std::vector<Symmetry>& symmetries;
  const Layout& layout;
};

}  // namespace puzzlebench::brainvita::detail
