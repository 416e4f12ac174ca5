// The dense sweep keeps one bit for every position that parity allows, and plays a jump on a whole
// block of 512 positions at once. A layout gives each cell of the board a part in a bit's address:
//
//         i i i            page   which page; one of each symmetric family is stored
//         p p p            slot   which block of the page
//     i p s s s p i        index  which bit of the block
//     i p s s s p t        tied   none: parity fixes these, given the rest
//     i p s s s p i
//         p p p            Index and tied cells are "inner", page and slot cells "outer".
//         t t i            This is the English board: 570 pages of 256 blocks, or 8.9 MiB.
//
// Parity. A jump flips three cells, so a reachable position is the start XOR a sum of jumps. On a
// square lattice such sums span all but four dimensions. Above, three of those tie an inner cell
// each. The fourth involves outer cells alone, so a page holds only half of the slot patterns.
//
// Order. An inner cell is jumped over only from inner cell to inner cell, and such a jump stays in
// its block. Outer cells have weights under which every other jump makes the outer pegs lighter.
// So one pass from heavy blocks to light ones reaches everything, and blocks of equal weight are
// independent.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/brainvita/core/subspace.hpp"
#include "cpu/brainvita/core/symmetry.hpp"

namespace puzzlebench::brainvita::detail {

inline constexpr int max_index_cells = 9;
inline constexpr int max_tied_cells = 4;
inline constexpr int max_inner_cells = max_index_cells + max_tied_cells;
/// Keeps a run of blocks and the tables by slot within the first-level cache.
inline constexpr int max_slot_cells = 10;
/// Lines of three cells that have both inner and outer cells. Counting packs two bits for each.
inline constexpr int max_mixed_lines = 28;

struct Layout {
  /// Every symmetry maps `page`, `slot` and `inner()` onto themselves.
  Cells page = 0;
  Cells slot = 0;
  Cells index = 0;
  Cells tied = 0;
  std::array<int, max_cells> weight{};  ///< Zero for inner cells.
  Subspace jump_sums;                   ///< Its inner pivots are the index cells.
  double pages = 0;                     ///< A double, because there can be far too many.
  std::uint32_t blocks_per_page = 0;

  [[nodiscard]] Cells inner() const { return index | tied; }
  [[nodiscard]] Cells outer() const { return page | slot; }
  [[nodiscard]] int total_weight() const { return weight_of(outer()); }
  [[nodiscard]] int weight_of(Cells pegs) const {
    int sum = 0;
    for (const int cell : SetBits(pegs)) sum += weight[cell];
    return sum;
  }
  [[nodiscard]] double blocks() const { return pages * blocks_per_page; }

  /// The parities that involve outer cells alone. Every reachable position has the start's.
  [[nodiscard]] Cells outer_parity(Cells cells) const { return jump_sums.reduce(cells) & outer(); }

  /// The other parities, as a small number. A block's *coset* is this of any of its patterns of
  /// inner pegs, and decides what its bits mean. The start and the outer pegs fix it.
  [[nodiscard]] std::uint8_t tied_parity(Cells cells) const {
    return static_cast<std::uint8_t>(gather_bits(jump_sums.reduce(cells), tied));
  }
};

/// Derives a layout from the board's geometry, with as many inner cells as it can find. It takes
/// little time and no memory to speak of, even where the bitmap would be vast.
[[nodiscard]] Layout choose_layout(const Board& board, const std::vector<Symmetry>& symmetries);

/// The most weight that a jump takes off.
[[nodiscard]] int reach_of(const Board& board, const Layout& layout);

}  // namespace puzzlebench::brainvita::detail
