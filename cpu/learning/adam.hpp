#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tbb/parallel_for.h>

#include "kernels/random.hpp"

namespace puzzlebench::learning {

/// Fits weights to lessons by Adam, with decoupled weight decay (Loshchilov and Hutter, 2019). The
/// result does not depend on the number of threads.
class Adam {
 public:
  static constexpr std::size_t lessons_per_step = 64;

  struct Settings {
    std::uint64_t seed;
    float weight_decay;
    /// It is added to each squared gradient. A larger one slows the weights that are seldom used.
    float damping;
    float largest_weight;
  };

  Adam(std::vector<float> weights, const Settings& settings)
      : settings_(settings),
        weights_(std::move(weights)),
        mean_gradient_(weights_.size()),
        mean_square_(weights_.size()) {}

  [[nodiscard]] const std::vector<float>& weights() const { return weights_; }

  /// Takes one step on a random batch of `lessons`. `gradient_of(part)` returns the gradient of the
  /// loss on a part of the batch, as a range of floats, and is called from several threads.
  template <class Lesson, class GradientOf>
  void step(std::span<const Lesson> lessons, float rate, GradientOf gradient_of) {
    constexpr std::size_t parts = 2;
    ++steps_;
    std::vector<decltype(gradient_of({}))> gradients(parts);
    tbb::parallel_for(std::size_t{0}, parts, [&](std::size_t i) {
      Random random(settings_.seed, (steps_ * parts) + i);
      std::vector<const Lesson*> part(lessons_per_step / parts);
      for (const Lesson*& lesson : part) lesson = &lessons[random.below(lessons.size())];
      gradients[i] = gradient_of(part);
    });

    constexpr float gradient_memory = 0.9F;
    constexpr float square_memory = 0.995F;
    const auto size = static_cast<float>(rate * std::sqrt(1 - std::pow(square_memory, steps_)) /
                                         (1 - std::pow(gradient_memory, steps_)));
    const Settings settings = settings_;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      float gradient = 1e-12F;  // It keeps the means from underflowing.
      for (std::size_t part = 0; part < parts; ++part) gradient += gradients[part][i];
      mean_gradient_[i] += (1 - gradient_memory) * (gradient - mean_gradient_[i]);
      mean_square_[i] +=
          (1 - square_memory) * ((gradient * gradient) + settings.damping - mean_square_[i]);
      const float moved = (weights_[i] * (1 - (rate * settings.weight_decay))) -
                          (size * mean_gradient_[i] / std::sqrt(mean_square_[i]));
      weights_[i] = std::min(std::max(moved, -settings.largest_weight), settings.largest_weight);
    }
  }

 private:
  Settings settings_;
  std::vector<float> weights_;
  std::vector<float> mean_gradient_;
  std::vector<float> mean_square_;
  std::uint64_t steps_ = 0;
};

}  // namespace puzzlebench::learning
