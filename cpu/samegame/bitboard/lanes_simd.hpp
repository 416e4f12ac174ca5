#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

/// The operations of kernels/samegame/lane.hpp, on as many positions as a vector has lanes.
template <class ItsWord>
class Lanes {
 public:
  using Word = ItsWord;
  using Tag = hn::CappedTag<Word, 64 / sizeof(Word)>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag tag{};
  static constexpr std::size_t size = hn::MaxLanes(tag);
  using Words = std::array<Word, size>;

  Lanes() = default;
  explicit Lanes(Vector words) : words_(words) {}
  explicit Lanes(std::int64_t word) : words_(hn::Set(tag, static_cast<Word>(word))) {}
  explicit Lanes(const Words& words) : words_(hn::LoadU(tag, words.data())) {}

  [[nodiscard]] Vector vector() const { return words_; }
  [[nodiscard]] Words words() const {
    Words all;
    hn::StoreU(words_, tag, all.data());
    return all;
  }

  Lanes operator&(Lanes b) const { return Lanes(hn::And(words_, b.words_)); }
  Lanes operator|(Lanes b) const { return Lanes(hn::Or(words_, b.words_)); }
  Lanes operator^(Lanes b) const { return Lanes(hn::Xor(words_, b.words_)); }
  Lanes operator~() const { return Lanes(hn::Xor(words_, Lanes(-1).words_)); }
  Lanes operator+(Lanes b) const { return Lanes(hn::Add(words_, b.words_)); }
  Lanes operator-(Lanes b) const { return Lanes(hn::Sub(words_, b.words_)); }
  Lanes operator*(Lanes b) const { return Lanes(hn::Mul(words_, b.words_)); }
  Lanes operator/(Lanes b) const {
    const hn::Rebind<float, Tag> reals;
    return of(hn::ConvertTo(signed_tag, hn::Div(hn::ConvertTo(reals, as_signed()),
                                                hn::ConvertTo(reals, b.as_signed()))));
  }
  Lanes operator<<(int bits) const { return Lanes(hn::ShiftLeftSame(words_, bits)); }
  Lanes operator>>(int bits) const { return Lanes(hn::ShiftRightSame(words_, bits)); }

  [[nodiscard]] Lanes count() const {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
    // These count by bytes, and a product adds two bytes up sooner than Highway does.
    const Lanes by_byte =
        of(hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, Tag>(), words_)));
    const Lanes by_half = of(by_byte.pair_products(0x01010101));
    return sizeof(Word) == 2 ? by_half : (by_half + (by_half >> (4 * sizeof(Word)))) & Lanes(0xff);
#else
    return Lanes(hn::PopulationCount(words_));
#endif
  }
  [[nodiscard]] Lanes none() const {
    return Lanes(hn::VecFromMask(tag, hn::Eq(words_, hn::Zero(tag))));
  }
  [[nodiscard]] Lanes choose(Lanes yes, Lanes no) const {
    return Lanes(hn::IfVecThenElse(words_, yes.words_, no.words_));
  }
  [[nodiscard]] int holders() const {
    return static_cast<int>(hn::CountTrue(tag, hn::MaskFromVec(words_)));
  }
  [[nodiscard]] Lanes below(Lanes b) const {
    return of(hn::VecFromMask(signed_tag, hn::Lt(as_signed(), b.as_signed())));
  }
  [[nodiscard]] Lanes min(Lanes b) const { return of(hn::Min(as_signed(), b.as_signed())); }
  [[nodiscard]] Lanes max(Lanes b) const { return of(hn::Max(as_signed(), b.as_signed())); }

  // AVX-512 adds four products of bytes in one instruction, which Highway 1.0 does not offer. The
  // others keep a sum in each half of a word, and add those up at the end.
#if HWY_TARGET == HWY_AVX3_DL
  [[nodiscard]] Lanes plus_products(Lanes bytes, std::uint32_t weights) const {
    // The intrinsic is not among those that Highway 1.0 enables.
    __m512i sum = words_.raw;  // NOLINT(misc-const-correctness): the instruction writes it.
    asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(bytes.words_.raw), "v"(Lanes(weights).words_.raw));
    return Lanes(Vector{sum});
  }
  [[nodiscard]] Lanes sum_on_top() const { return *this << 16; }
#else
  [[nodiscard]] Lanes plus_products(Lanes bytes, std::uint32_t weights) const {
#if HWY_TARGET == HWY_AVX2
    // With the intrinsic, GCC keeps two copies of each sum in a loop, and runs out of registers.
    __m256i sum = words_.raw;  // NOLINT(misc-const-correctness): the instruction writes it.
    asm("vpaddw %1, %0, %0" : "+x"(sum) : "x"(bytes.pair_products(weights).raw));
    return Lanes(Vector{sum});
#else
    return of(hn::Add(hn::BitCast(halves, words_), bytes.pair_products(weights)));
#endif
  }
  [[nodiscard]] Lanes sum_on_top() const { return (*this + (*this << 16)) & Lanes(0xffff0000); }
#endif

  template <class Other>
  [[nodiscard]] static Lanes of(Other bits) {
    return Lanes(hn::BitCast(tag, bits));
  }

 private:
  using Halves = hn::Repartition<std::int16_t, Tag>;
  static constexpr hn::RebindToSigned<Tag> signed_tag{};
  static constexpr Halves halves{};

  [[nodiscard]] hn::Vec<hn::RebindToSigned<Tag>> as_signed() const {
    return hn::BitCast(signed_tag, words_);
  }

  /// In each 16 bits, the sum of its two bytes times the weights in their places.
  [[nodiscard]] hn::Vec<Halves> pair_products(std::uint32_t weights) const {
    const auto spread =
        hn::BitCast(halves, hn::Set(hn::Repartition<std::uint32_t, Tag>(), weights));
#if HWY_TARGET == HWY_AVX2
    return {_mm256_maddubs_epi16(words_.raw, spread.raw)};
#elif HWY_TARGET == HWY_SSE4
    return {_mm_maddubs_epi16(words_.raw, spread.raw)};
#else
    const auto bytes = hn::BitCast(halves, words_);
    return hn::Add(
        hn::Mul(hn::And(bytes, hn::Set(halves, 0xff)), hn::ShiftRight<8>(hn::ShiftLeft<8>(spread))),
        hn::Mul(hn::ShiftRight<8>(bytes), hn::ShiftRight<8>(spread)));
#endif
  }

  Vector words_;
};

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
