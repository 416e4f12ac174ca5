// Within a block, a position's bit is a linear function of its inner pegs. So a jump, which flips
// fixed cells, moves every bit by the same XOR, and a condition on the pegs is a fixed mask. This
// file works out those XORs and masks once for the board.
#include "cpu/brainvita/dense/inner_tables.hpp"

#include "cpu/brainvita/dense/pattern_table.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// A basis of the changes to the inner cells that keep parity.
///
/// The differences between vectors and their images span a subspace that every symmetry keeps, and
/// so on downwards. The basis lists the smallest of these subspaces first. Under a group whose
/// order is a power of two each is smaller than the last, so the high bits of an image's index
/// depend on high bits alone.
std::vector<Cells> choose_basis(const Layout& layout, const std::vector<Symmetry>& symmetries) {
  std::vector<std::vector<Cells>> nested(1);
  for (const int cell : SetBits(layout.index))
    nested[0].push_back(layout.jump_sums.basis_vector(cell));
  for (;;) {
    Subspace span;
    std::vector<Cells> differences;
    for (const Cells vector : nested.back()) {
      for (const Symmetry& symmetry : symmetries) {
        if (span.add(vector ^ symmetry(vector))) differences.push_back(vector ^ symmetry(vector));
      }
    }
    if (differences.size() == nested.back().size()) break;
    nested.push_back(differences);
  }
  Subspace span;
  std::vector<Cells> basis;
  for (std::size_t depth = nested.size(); depth-- > 0;) {
    for (const Cells vector : nested[depth]) {
      if (span.add(vector)) basis.push_back(vector);
    }
  }
  return basis;
}

/// The indices that `map` does not lower.
Block not_lowered(const IndexMap& map) {
  const auto images = map.table();
  Block kept{};
  for (unsigned word = 0; word < kept.words.size(); ++word) {
    std::uint64_t bits = 0;
    for (unsigned index = 64 * (word + 1); index-- > 64 * word;)
      bits = (2 * bits) + (images[index] >= index ? 1 : 0);
    kept.words[word] = bits;
  }
  return kept;
}

}  // namespace

InnerTables::InnerTables(const Layout& layout, const std::vector<Symmetry>& symmetries)
    : layout_(layout),
      basis_(choose_basis(layout, symmetries)),
      pegged_(popcount(layout.inner())),
      with_pegs_(cosets()),
      images_(symmetries.size() - 1) {
  const auto patterns = pattern_table(low_bits(popcount(layout.index)), std::uint16_t{0},
                                      [&](int k) { return gather_bits(basis_[k], layout.index); });
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    index_of_[patterns[index]] = static_cast<std::uint16_t>(index);
    in_use_.set(static_cast<unsigned>(index));
  }
  add_peg_tables();
  for_each_index(images_.size(),
                 [&](std::size_t i) { add_image_tables(symmetries[i + 1], images_[i]); });
}

void InnerTables::add_peg_tables() {
  std::array<Block, max_index_cells> with_index_bit{};
  for (unsigned index = 0; index < bit(popcount(layout_.index)); ++index) {
    for (const int k : SetBits(index)) with_index_bit[k].set(index);
  }
  for (auto& with_pegs : with_pegs_) with_pegs[0] = in_use_;

  int cells_done = 0;
  for (const int cell : SetBits(layout_.inner())) {
    Block in_coset_0{};
    for (std::size_t k = 0; k < basis_.size(); ++k) {
      if (has_bit(basis_[k], cell)) in_coset_0 = in_coset_0 ^ with_index_bit[k];
    }
    for (unsigned coset = 0; coset < cosets(); ++coset) {
      const bool inverted = (gather_bits(bit(cell), layout_.tied) & coset) != 0;
      const Block peg = inverted ? in_coset_0 ^ in_use_ : in_coset_0;
      pegged_[cells_done][coset] = peg;
      auto& with_pegs = with_pegs_[coset];
      for (int pegs = cells_done + 1; pegs > 0; --pegs)
        with_pegs[pegs] = (with_pegs[pegs] & ~peg) | (with_pegs[pegs - 1] & peg);
      with_pegs[0] = with_pegs[0] & ~peg;
    }
    ++cells_done;
  }
}

void InnerTables::add_image_tables(const Symmetry& symmetry, ImageTables& tables) const {
  IndexMap map;
  for (std::size_t k = 0; k < map.units.size(); ++k) {
    // Bits that are not in use come from others that are not, and so stay clear.
    map.units[k] =
        k < basis_.size() ? index_of(symmetry(basis_[k])) : static_cast<std::uint16_t>(1U << k);
  }
  const auto offsets = pattern_table(layout_.tied, std::uint16_t{0},
                                     [&](int cell) { return index_of(symmetry(bit(cell))); });
  for (unsigned coset = 0; coset < cosets(); ++coset) {
    map.offset = offsets[coset];
    tables.sources[coset] = map;
    tables.shuffle[coset] = make_shuffle(map);
    tables.not_lowered[coset] = not_lowered(map);
  }
}

ByCoset<Block> InnerTables::matching(Cells cells, Cells pegs) const {
  ByCoset<Block> matches{};
  matches.fill(in_use_);
  for (const int cell : SetBits(cells & layout_.inner())) {
    const ByCoset<Block>& pegged = pegged_[popcount(layout_.inner() & low_bits(cell))];
    for (unsigned coset = 0; coset < cosets(); ++coset) {
      matches[coset] = matches[coset] & (has_bit(pegs, cell) ? pegged[coset] : ~pegged[coset]);
    }
  }
  return matches;
}

}  // namespace puzzlebench::brainvita::detail
