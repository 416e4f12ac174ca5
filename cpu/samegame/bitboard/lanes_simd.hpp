#pragma once

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

/// The operations of kernels/samegame/lane.hpp, on as many positions as a vector has 16-bit lanes.
class Lanes {
 public:
  static constexpr hn::CappedTag<std::uint16_t, 32> tag{};
  static constexpr std::size_t size = hn::MaxLanes(tag);
  using Vector = hn::Vec<decltype(tag)>;

  Lanes() = default;
  explicit Lanes(Vector words) : words_(words) {}
  explicit Lanes(int word) : words_(hn::Set(tag, static_cast<std::uint16_t>(word))) {}

  void store(std::uint16_t* words) const { hn::StoreU(words_, tag, words); }

  Lanes operator&(Lanes b) const { return Lanes(hn::And(words_, b.words_)); }
  Lanes operator|(Lanes b) const { return Lanes(hn::Or(words_, b.words_)); }
  Lanes operator^(Lanes b) const { return Lanes(hn::Xor(words_, b.words_)); }
  Lanes operator~() const { return Lanes(hn::Not(words_)); }
  Lanes operator+(Lanes b) const { return Lanes(hn::Add(words_, b.words_)); }
  Lanes operator-(Lanes b) const { return Lanes(hn::Sub(words_, b.words_)); }
  Lanes operator*(Lanes b) const { return Lanes(hn::Mul(words_, b.words_)); }
  Lanes operator<<(int bits) const { return Lanes(hn::ShiftLeftSame(words_, bits)); }
  Lanes operator>>(int bits) const { return Lanes(hn::ShiftRightSame(words_, bits)); }

  [[nodiscard]] Lanes count() const {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
    // These count by bytes, and a product adds two bytes up sooner than Highway does.
    const auto bytes = hn::BitCast(hn::Repartition<std::uint8_t, decltype(tag)>(), words_);
    return Lanes(0).plus_products(Lanes(hn::BitCast(tag, hn::PopulationCount(bytes))), 0x01010101);
#else
    return Lanes(hn::PopulationCount(words_));
#endif
  }
  [[nodiscard]] Lanes none() const {
    return Lanes(hn::VecFromMask(tag, hn::Eq(words_, hn::Zero(tag))));
  }
  [[nodiscard]] Lanes min(Lanes b) const {
    return Lanes(hn::BitCast(tag, hn::Min(as_signed(), b.as_signed())));
  }
  [[nodiscard]] Lanes max(Lanes b) const {
    return Lanes(hn::BitCast(tag, hn::Max(as_signed(), b.as_signed())));
  }

  /// x86 multiplies and adds pairs of bytes in one instruction, which Highway 1.0 does not offer.
  [[nodiscard]] Lanes plus_products(Lanes bytes, std::uint32_t weights) const {
    [[maybe_unused]] const auto spread = static_cast<int>(weights);
#if HWY_TARGET == HWY_AVX3_DL
    return *this + Lanes(Vector{_mm512_maddubs_epi16(bytes.words_.raw, _mm512_set1_epi32(spread))});
#elif HWY_TARGET == HWY_AVX2
    return *this + Lanes(Vector{_mm256_maddubs_epi16(bytes.words_.raw, _mm256_set1_epi32(spread))});
#elif HWY_TARGET == HWY_SSE4
    return *this + Lanes(Vector{_mm_maddubs_epi16(bytes.words_.raw, _mm_set1_epi32(spread))});
#else
    return *this + ((bytes & Lanes(0xff)) * Lanes(static_cast<std::int8_t>(weights))) +
           ((bytes >> 8) * Lanes(static_cast<std::int8_t>(weights >> 8U)));
#endif
  }

 private:
  static constexpr hn::RebindToSigned<decltype(tag)> signed_tag{};

  [[nodiscard]] hn::Vec<decltype(signed_tag)> as_signed() const {
    return hn::BitCast(signed_tag, words_);
  }

  Vector words_;
};

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
