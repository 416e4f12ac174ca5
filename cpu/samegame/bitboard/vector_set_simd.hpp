// The `Set` that the SIMD sources play on: one AVX2 register, or else plain words. Narrower vectors
// would have to carry columns between registers, and gain little over words.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "kernels/random.hpp"
#include "kernels/samegame/cell_set.hpp"
#include "kernels/samegame/rules.hpp"

HWY_BEFORE_NAMESPACE();
#include "kernels/samegame/position.hpp"

namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX2

/// CellSet's operations on sixteen 16-bit lanes. Highway has no shift across the halves of a
/// register and no bit deposit, so those two are intrinsics.
class Set {
 public:
  Set() = default;
  explicit Set(const CellSet& cells)
      : lanes_{_mm256_loadu_si256(reinterpret_cast<const __m256i*>(&cells))} {}

  [[nodiscard]] static Set single(int cell) {
    return Set(
        hn::IfThenElseZero(hn::Eq(hn::Iota(tag, 0), splat(cell / 16)), splat(1 << (cell % 16))));
  }
  [[nodiscard]] static Set columns_before(int column) {
    return Set(hn::VecFromMask(tag, hn::Lt(hn::Iota(tag, 0), splat(column))));
  }

  [[nodiscard]] CellSet plain() const {
    CellSet cells;
    std::memcpy(&cells, &lanes_, sizeof(cells));
    return cells;
  }

  Set operator&(Set b) const { return Set(hn::And(lanes_, b.lanes_)); }
  Set operator|(Set b) const { return Set(hn::Or(lanes_, b.lanes_)); }
  Set operator^(Set b) const { return Set(hn::Xor(lanes_, b.lanes_)); }
  Set operator-(Set b) const { return Set(hn::AndNot(b.lanes_, lanes_)); }

  [[nodiscard]] Set up() const { return Set(hn::Add(lanes_, lanes_)); }
  [[nodiscard]] Set down() const { return Set(hn::ShiftRight<1>(lanes_)); }
  [[nodiscard]] Set left() const {
    return Set(Lanes{_mm256_alignr_epi8(_mm256_permute2x128_si256(lanes_.raw, lanes_.raw, 0x81),
                                        lanes_.raw, 2)});
  }
  [[nodiscard]] Set right() const {
    return Set(Lanes{_mm256_alignr_epi8(
        lanes_.raw, _mm256_permute2x128_si256(lanes_.raw, lanes_.raw, 0x08), 14)});
  }
  [[nodiscard]] Set under_lowest() const {
    return Set(hn::AndNot(lanes_, hn::Sub(lanes_, splat(1))));
  }

  [[nodiscard]] bool empty() const { return _mm256_testz_si256(lanes_.raw, lanes_.raw) != 0; }
  [[nodiscard]] int size() const {
    const CellSet cells = plain();
    return popcount(cells.word[0]) + popcount(cells.word[1]) + popcount(cells.word[2]) +
           popcount(cells.word[3]);
  }
  [[nodiscard]] unsigned columns() const {
    const auto is_empty =
        static_cast<unsigned>(_mm256_movemask_epi8(hn::Eq(lanes_, hn::Zero(tag)).raw));
    return _pext_u32(~is_empty, 0x55555555);
  }
  [[nodiscard]] int member(int rank) const {
    const CellSet cells = plain();
    const int one = popcount(cells.word[0]);
    const int two = one + popcount(cells.word[1]);
    const int three = two + popcount(cells.word[2]);
    const int word = (rank >= one ? 1 : 0) + (rank >= two ? 1 : 0) + (rank >= three ? 1 : 0);
    const std::array<int, 4> before{0, one, two, three};
    return (64 * word) + lowest_bit(_pdep_u64(bit(rank - before[word]), cells.word[word]));
  }

 private:
  using Lanes = hn::Vec256<std::uint16_t>;
  static constexpr hn::Full256<std::uint16_t> tag{};

  explicit Set(Lanes lanes) : lanes_(lanes) {}
  static Lanes splat(int value) { return hn::Set(tag, static_cast<std::uint16_t>(value)); }

  Lanes lanes_;
};

#else

/// A type of this namespace's own, so that templates on it are not shared with other copies.
struct Set : CellSet {
  Set() = default;
  Set(const CellSet& cells) : CellSet(cells) {}  // NOLINT(google-explicit-constructor)
};

#endif

using Bitboard = Position<Set>;

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
