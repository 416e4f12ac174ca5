// Trains the beam search's network by gradient descent, on positions whose outcomes under a narrow
// beam are known.
#include "cpu/samegame/train/learner.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <tbb/parallel_for.h>

#include "kernels/random.hpp"

namespace puzzlebench::samegame::detail {
namespace {

constexpr std::size_t shards = 4;
constexpr std::size_t examples_per_shard = 128;

template <std::size_t Inputs, std::size_t Outputs>
std::array<float, Outputs> forward(const Layer<Inputs, Outputs>& layer,
                                   const std::array<float, Inputs>& in, float floor) {
  std::array<float, Outputs> out = layer[Inputs];
  for (std::size_t i = 0; i < Inputs; ++i) {
    for (std::size_t o = 0; o < Outputs; ++o) out[o] += in[i] * layer[i][o];
  }
  for (float& value : out) value = std::max(value, floor);
  return out;
}

template <std::size_t Inputs, std::size_t Outputs>
void add_gradient(Layer<Inputs, Outputs>& gradient, const std::array<float, Inputs>& in,
                  const std::array<float, Outputs> errors) {
  for (std::size_t i = 0; i <= Inputs; ++i) {
    const float input = i < Inputs ? in[i] : 1;
    for (std::size_t o = 0; o < Outputs; ++o) gradient[i][o] += input * errors[o];
  }
}

/// The errors of a layer's rectified inputs, given those of its outputs.
template <std::size_t Inputs, std::size_t Outputs>
std::array<float, Inputs> backward(const Layer<Inputs, Outputs>& layer,
                                   const std::array<float, Inputs>& in,
                                   const std::array<float, Outputs>& errors) {
  std::array<float, Inputs> earlier{};
  for (std::size_t i = 0; i < Inputs; ++i) {
    std::array<float, prize_count> sums{};  // Separate sums let the compiler use vectors.
    for (std::size_t o = 0; o < Outputs; o += prize_count) {
      for (std::size_t k = 0; k < prize_count; ++k) sums[k] += layer[i][o + k] * errors[o + k];
    }
    for (const float sum : sums) earlier[i] += sum;
    earlier[i] *= in[i] > 0 ? 1.F : 0.F;
  }
  return earlier;
}

/// The error of an output is that of its points, in thousands.
void add_example(const Network& network, const beam::Example& example, Network& gradient) {
  const auto& inputs = example.features.inputs;
  const auto first = forward(network.first, inputs, 0);
  const auto second = forward(network.second, first, 0);
  const Prizes outputs = forward(network.last, second, -HUGE_VALF);
  Prizes errors{};

  for (std::size_t i = 0; i < prize_count; ++i) {
    const float share = (1 + (outputs[i] / (1 + std::abs(outputs[i])))) / 2;
    errors[i] = ((share * example.features.prizes[i]) - example.won[i]) / 1000;
  }
  add_gradient<hidden_count>(gradient.last, second, errors);
  const auto second_errors = backward(network.last, second, errors);
  add_gradient<hidden_count>(gradient.second, first, second_errors);
  add_gradient<input_count>(gradient.first, inputs, backward(network.second, first, second_errors));
}

}  // namespace

std::span<float> weights_of(Network& network) {
  return {reinterpret_cast<float*>(&network), sizeof(Network) / sizeof(float)};
}

Learner::Learner(std::uint64_t seed) : seed_(seed) {
  Random random(seed);
  for (float& weight : weights_of(network_))
    weight = (static_cast<float>(random.below(2001)) - 1000) / 6000;
}

void Learner::step(std::span<const beam::Example> examples, float rate) {
  ++steps_;
  std::vector<Network> gradients(shards);

  tbb::parallel_for(std::size_t{0}, shards, [&](std::size_t shard) {
    Random random(seed_, (steps_ * shards) + shard);
    const beam::Example* next = &examples[random.below(examples.size())];
    for (std::size_t i = 0; i < examples_per_shard; ++i) {
      const beam::Example& example = *next;
      next = &examples[random.below(examples.size())];
      for (std::size_t at = 0; at < sizeof(example); at += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(next) + at);
      add_example(network_, example, gradients[shard]);
    }
  });

  constexpr float gradient_memory = 0.9F;
  constexpr float square_memory = 0.995F;
  const auto size = static_cast<float>(rate * std::sqrt(1 - std::pow(square_memory, steps_)) /
                                       (1 - std::pow(gradient_memory, steps_)));
  const std::span<float> weights = weights_of(network_);
  const std::span<float> means = weights_of(mean_gradient_);
  const std::span<float> squares = weights_of(mean_square_);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    float gradient =
        1e-3F * weights[i];  // Weight decay, which also keeps the means from underflowing.
    for (Network& shard : gradients) gradient += weights_of(shard)[i];
    means[i] += (1 - gradient_memory) * (gradient + 1e-12F - means[i]);
    squares[i] += (1 - square_memory) * ((gradient * gradient) + 1e-6F - squares[i]);
    weights[i] -= size * means[i] / std::sqrt(squares[i]);
  }
}

}  // namespace puzzlebench::samegame::detail
