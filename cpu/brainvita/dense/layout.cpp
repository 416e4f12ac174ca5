#include "cpu/brainvita/dense/layout.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace puzzlebench::brainvita::detail {
namespace {

/// Stopping early costs memory, never correctness.
constexpr int most_inner_sets_tried = 2000;

Cells orbit_of(Cells cells, const std::vector<Symmetry>& symmetries) {
  Cells orbit = 0;
  for (const Symmetry& symmetry : symmetries) orbit |= symmetry(cells);
  return orbit;
}

/// The least symmetric set that holds `cell`, and the ends of every jump over one of its members.
Cells inner_closure(int cell, const Board& board, const std::vector<Symmetry>& symmetries) {
  for (Cells closed = orbit_of(bit(cell), symmetries);;) {
    Cells grown = closed;
    for (const Jump& jump : board.jumps()) {
      if (has_bit(grown, jump.over)) grown |= jump.cells();
    }
    if (grown == closed) return closed;
    closed = grown;
  }
}

/// Weights under which every jump over an outer cell lightens the outer pegs, if there are any.
///
/// A jump from an inner cell only moves an outer peg, from `over` to `to`, so `over` must stand
/// higher. Adding more than the greatest height to every cell then makes any two pegs outweigh one.
std::optional<std::array<int, max_cells>> find_weights(const Board& board, Cells outer) {
  std::array<int, max_cells> weight{};
  for (bool raised = true; raised;) {
    raised = false;
    for (const Jump& jump : board.jumps()) {
      const bool moves_outer_peg = (jump.cells() & outer) == (bit(jump.over) | bit(jump.to));
      if (!moves_outer_peg || weight[jump.over] > weight[jump.to]) continue;
      weight[jump.over] = weight[jump.to] + 1;
      if (weight[jump.over] > max_cells) return std::nullopt;  // A cycle.
      raised = true;
    }
  }
  const int base = std::ranges::max(weight) + 1;
  for (const int cell : SetBits(outer)) weight[cell] += base;
  return weight;
}

/// The inner half of a layout, if `inner` is fit for it.
std::optional<Layout> layout_around(const Board& board, Cells inner) {
  const Cells outer = board.all_cells() & ~inner;
  const auto mixed_jumps = std::ranges::count_if(board.jumps(), [&](const Jump& jump) {
    return (jump.cells() & inner) != 0 && (jump.cells() & outer) != 0;
  });
  const auto weights = find_weights(board, outer);
  if (mixed_jumps / 2 > max_mixed_lines || !weights) return std::nullopt;

  Layout layout;
  layout.weight = *weights;
  for (const Jump& jump : board.jumps()) layout.jump_sums.add(jump.cells(), outer);
  layout.index = inner & layout.jump_sums.pivots();
  layout.tied = inner & ~layout.index;
  if (popcount(layout.index) > max_index_cells || popcount(layout.tied) > max_tied_cells) {
    return std::nullopt;
  }
  return layout;
}

/// Searches the unions of closures, larger closures first, for the largest fit inner set.
class InnerSearch {
 public:
  InnerSearch(const Board& board, const std::vector<Symmetry>& symmetries) : board_(board) {
    std::vector<Cells> closures;
    for (int cell = 0; cell < board.size(); ++cell) {
      const Cells closure = inner_closure(cell, board, symmetries);
      if (std::ranges::find(closures, closure) == closures.end()) closures.push_back(closure);
    }
    std::ranges::sort(closures, {}, [](Cells cells) { return std::pair(-popcount(cells), cells); });
    extend(0, closures);
  }

  [[nodiscard]] const Layout& best() const { return best_; }

 private:
  void extend(Cells inner, std::span<const Cells> closures) {
    ++tried_;
    if (inner == 0 || popcount(inner) > popcount(best_.inner())) {
      if (const auto layout = layout_around(board_, inner)) best_ = *layout;
    }
    for (std::size_t i = 0; i < closures.size(); ++i) {
      if (popcount(best_.inner()) == max_inner_cells || tried_ >= most_inner_sets_tried) return;
      const Cells larger = inner | closures[i];
      if (larger != inner && popcount(larger) <= max_inner_cells)
        extend(larger, closures.subspan(i + 1));
    }
  }

  const Board& board_;
  Layout best_;
  int tried_ = 0;
};

/// Whole orbits of outer cells, lightest first. Blocks of one weight are worked on together, so
/// slot cells of equal weight make for long loops.
Cells choose_slot_cells(const Layout& layout, Cells outer,
                        const std::vector<Symmetry>& symmetries) {
  std::vector<Cells> orbits;
  for (const int cell : SetBits(outer)) orbits.push_back(orbit_of(bit(cell), symmetries));
  std::ranges::sort(orbits, {}, [&](Cells orbit) {
    return std::tuple(layout.weight[lowest_bit(orbit)], popcount(orbit), orbit);
  });
  Cells slot = 0;
  for (const Cells orbit : orbits) {
    if (popcount(slot | orbit) <= max_slot_cells) slot |= orbit;
  }
  return slot;
}

/// The patterns of pegs on `cells` up to symmetry, by Burnside's lemma.
double count_families(Cells cells, const std::vector<Symmetry>& symmetries) {
  double fixed_patterns = 0;
  for (const Symmetry& symmetry : symmetries) {
    int cycles = 0;
    for (Cells rest = cells; rest != 0; ++cycles) {
      for (int cell = lowest_bit(rest); has_bit(rest, cell); cell = symmetry.target[cell])
        rest ^= bit(cell);
    }
    fixed_patterns += std::ldexp(1.0, cycles);
  }
  return fixed_patterns / static_cast<double>(symmetries.size());
}

}  // namespace

Layout choose_layout(const Board& board, const std::vector<Symmetry>& symmetries) {
  Layout layout = InnerSearch(board, symmetries).best();
  const Cells outer = board.all_cells() & ~layout.inner();
  layout.slot = choose_slot_cells(layout, outer, symmetries);
  layout.page = outer & ~layout.slot;
  layout.pages = count_families(layout.page, symmetries);
  Subspace slot_parities;
  for (const int cell : SetBits(layout.slot)) slot_parities.add(layout.outer_parity(bit(cell)));
  layout.blocks_per_page = 1U << (popcount(layout.slot) - slot_parities.dimension());
  return layout;
}

int reach_of(const Board& board, const Layout& layout) {
  int reach = 0;
  for (const Jump& jump : board.jumps())
    reach = std::max(reach, layout.weight_of(jump.pegs_before()) - layout.weight[jump.to]);
  return reach;
}

}  // namespace puzzlebench::brainvita::detail
