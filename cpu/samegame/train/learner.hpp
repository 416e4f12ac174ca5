#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cpu/learning/adam.hpp"
#include "cpu/samegame/bitboard/estimate_kernel.hpp"
#include "cpu/samegame/bitboard/network.hpp"

namespace puzzlebench::samegame::detail {

/// Positions that a beam kept one after another, and so mostly had to choose between.
struct Lesson {
  static constexpr std::size_t size = 16;

  std::array<estimate::PlainFeatures, size> features{};
  std::array<float, size> targets{};  ///< What the beam went on to make of each, in points.
};

/// Fits a network to lessons.
class Learner {
 public:
  explicit Learner(std::uint64_t seed);

  /// Rounded, as `network_of` takes them.
  [[nodiscard]] std::array<std::int16_t, weight_count> weights() const;

  /// Takes one step on a random batch of `lessons`.
  void step(std::span<const Lesson> lessons, float rate);

 private:
  learning::Adam adam_;
};

}  // namespace puzzlebench::samegame::detail
