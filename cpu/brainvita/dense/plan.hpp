#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "cpu/brainvita/dense/inner_tables.hpp"
#include "cpu/brainvita/dense/layout.hpp"
#include "cpu/brainvita/dense/outer_tables.hpp"

namespace puzzlebench::brainvita::detail {

/// One bit of the bitmap.
struct Address {
  Run run;
  std::uint32_t offset = 0;  ///< Of its block in the run.
  unsigned index = 0;
};

/// How a puzzle's positions map to bits. The tables are made from the members before them.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
struct Plan {
  Plan(Puzzle for_puzzle, std::vector<Symmetry> its_symmetries, const Layout& its_layout)
      : layout(its_layout),
        puzzle(std::move(for_puzzle)),
        symmetries(std::move(its_symmetries)),
        inner(layout, symmetries),
        outer(layout, symmetries, puzzle.start) {}
  Plan(const Plan&) = delete;
  Plan(Plan&&) = delete;
  Plan& operator=(const Plan&) = delete;
  Plan& operator=(Plan&&) = delete;
  ~Plan() = default;

  /// The symmetry under whose image a position is stored.
  [[nodiscard]] const Symmetry& storing(Cells position) const {
    return symmetries[outer.page_aliases[gather_bits(position, layout.page)].symmetry];
  }

  /// The bit for `position` itself. Parity rules some out, and others are stored as their images.
  [[nodiscard]] std::optional<Address> address_of(Cells position) const {
    const PageAlias alias = outer.page_aliases[gather_bits(position, layout.page)];
    if (alias.symmetry != 0 || !layout.jump_sums.contains(position ^ puzzle.start))
      return std::nullopt;
    const Place place = outer.places[gather_bits(position, layout.slot)];
    return Address{{alias.page, place.band}, place.offset, inner.index_of(position)};
  }

  Layout layout;
  Puzzle puzzle;
  std::vector<Symmetry> symmetries;
  InnerTables inner;
  OuterTables outer;
};

}  // namespace puzzlebench::brainvita::detail
