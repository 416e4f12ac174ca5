#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cpu/samegame/bitboard/beam_kernel.hpp"

namespace puzzlebench::samegame::detail {

/// Fits a Network by Adam. The result does not depend on the number of threads.
class Learner {
 public:
  explicit Learner(std::uint64_t seed);

  [[nodiscard]] const Network& network() const { return network_; }

  /// Takes one step on a random batch of `examples`.
  void step(std::span<const beam::Example> examples, float rate);

 private:
  Network network_{};
  Network mean_gradient_{};
  Network mean_square_{};
  std::uint64_t seed_;
  std::uint64_t steps_ = 0;
};

/// All the weights, in the order in which they are stored.
[[nodiscard]] std::span<float> weights_of(Network& network);

}  // namespace puzzlebench::samegame::detail
