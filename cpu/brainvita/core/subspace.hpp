#pragma once

#include <array>
#include <cstdint>

#include "cpu/brainvita/core/board.hpp"

namespace puzzlebench::brainvita::detail {

/// The XOR-sums of some sets of cells, kept as a reduced basis: each basis vector has a pivot cell
/// that no other has.
class Subspace {
 public:
  /// Adds `cells`, with a pivot from `preferred` if it can. Returns whether the subspace grew.
  bool add(Cells cells, Cells preferred = 0) {
    const Cells fresh = reduce(cells);
    if (fresh == 0) return false;
    const int pivot = lowest_bit((fresh & preferred) != 0 ? fresh & preferred : fresh);
    for (const int other : SetBits(pivots_)) {
      if (has_bit(basis_[other], pivot)) basis_[other] ^= fresh;
    }
    basis_[pivot] = fresh;
    pivots_ |= bit(pivot);
    return true;
  }

  [[nodiscard]] Cells pivots() const { return pivots_; }
  [[nodiscard]] int dimension() const { return popcount(pivots_); }
  [[nodiscard]] Cells basis_vector(int pivot) const { return basis_[pivot]; }

  /// What is left of `cells` once basis vectors have cleared its pivots. It is linear in `cells`.
  [[nodiscard]] Cells reduce(Cells cells) const {
    for (const int pivot : SetBits(cells & pivots_)) cells ^= basis_[pivot];
    return cells;
  }
  [[nodiscard]] bool contains(Cells cells) const { return reduce(cells) == 0; }

 private:
  Cells pivots_ = 0;
  std::array<Cells, max_cells> basis_{};  ///< By pivot.
};

}  // namespace puzzlebench::brainvita::detail
