#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/brainvita/dense/block.hpp"
#include "cpu/brainvita/dense/layout.hpp"

namespace puzzlebench::brainvita::detail {

inline constexpr int max_cosets = 1 << max_tied_cells;

/// A value for each coset (see Layout::tied_parity).
template <class Value>
using ByCoset = std::array<Value, max_cosets>;

/// What the bits of a block mean.
///
/// The inner pegs of bit i are the coset's pegs on the tied cells, XOR one basis vector for each
/// set bit of i. The basis is chosen so that symmetries keep lanes and bytes together where they
/// can.
class InnerTables {
 public:
  InnerTables(const Layout& layout, const std::vector<Symmetry>& symmetries);

  [[nodiscard]] unsigned cosets() const { return 1U << popcount(layout_.tied); }

  /// A position's bit in its block. It is linear, so it is also the change when `cells` flip.
  [[nodiscard]] std::uint16_t index_of(Cells cells) const {
    return index_of_[gather_bits(cells, layout_.index)];
  }

  /// The bits whose positions have, of the inner ones among `cells`, exactly `pegs`.
  [[nodiscard]] ByCoset<Block> matching(Cells cells, Cells pegs) const;

  /// The bits whose positions have `pegs` inner pegs.
  [[nodiscard]] const Block& with_pegs(unsigned coset, int pegs) const {
    return with_pegs_[coset][pegs];
  }

  /// Turns the block that holds the images under `symmetry` of a block's positions into that
  /// block. The coset is the result's. Symmetry 0, the identity, has no entry here or below.
  [[nodiscard]] const ByCoset<Shuffle>& from_image(std::size_t symmetry) const {
    return images_[symmetry - 1].shuffle;
  }

  /// The same, as the bit that each comes from. Only the offset depends on the coset.
  [[nodiscard]] const ByCoset<IndexMap>& image_sources(std::size_t symmetry) const {
    return images_[symmetry - 1].sources;
  }

  /// For a block that `symmetry` maps onto itself, the bits that it maps to no lower one.
  [[nodiscard]] const ByCoset<Block>& not_lowered_by(std::size_t symmetry) const {
    return images_[symmetry - 1].not_lowered;
  }

 private:
  struct ImageTables {
    ByCoset<Shuffle> shuffle;
    ByCoset<Block> not_lowered;
    ByCoset<IndexMap> sources;
  };

  void add_peg_tables();
  void add_image_tables(const Symmetry& symmetry, ImageTables& tables) const;

  Block in_use_{};  ///< With fewer than nine index cells, the high bits stand for nothing.
  const Layout& layout_;
  std::vector<Cells> basis_;
  std::array<std::uint16_t, block_bits> index_of_{};  ///< By the pattern on the index cells.
  std::vector<ByCoset<Block>> pegged_;  ///< For each inner cell, the bits with a peg on it.
  std::vector<std::array<Block, max_inner_cells + 1>> with_pegs_;
  std::vector<ImageTables> images_;
};

}  // namespace puzzlebench::brainvita::detail
