// The network in real numbers, and its gradient. The weights are rounded before use, as they will
// be in a search, and the gradient goes to the unrounded ones.
#include "cpu/samegame/train/learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "kernels/random.hpp"

namespace puzzlebench::samegame::detail {
namespace {

constexpr float weight_unit = 1 << weight_bits;
constexpr float largest_value = float{largest_byte} / value_unit;
constexpr float largest_weight = largest_byte / weight_unit;

template <std::size_t Rows, std::size_t Columns>
using Matrix = std::array<std::array<float, Columns>, Rows>;

/// A row for each position of a lesson.
template <std::size_t Columns>
using Batch = Matrix<Lesson::size, Columns>;

/// Adds the product of `b` and the matrix whose entries `a(row, column)` gives.
template <std::size_t Rows, std::size_t Inner, std::size_t Columns, class Entry>
[[gnu::always_inline]] inline void add_product(Matrix<Rows, Columns>& sum, Entry a,
                                               const Matrix<Inner, Columns>& b) {
  for (std::size_t row = 0; row < Rows; ++row) {
    std::array<float, Columns> own = sum[row];
    for (std::size_t k = 0; k < Inner; ++k) {
      const float factor = a(row, k);
#pragma omp simd
      for (std::size_t column = 0; column < Columns; ++column) own[column] += factor * b[k][column];
    }
    sum[row] = own;
  }
}

template <std::size_t Inputs, std::size_t Outputs>
struct RealLayer {
  Matrix<Inputs, Outputs> weights;
  std::array<float, Outputs> biases;

  [[nodiscard, gnu::always_inline]] Batch<Outputs> forward(const Batch<Inputs>& in) const {
    Batch<Outputs> out;
    out.fill(biases);
    add_product(out, [&](std::size_t n, std::size_t i) { return in[n][i]; }, weights);
    return out;
  }

  /// The errors of the rectified inputs, given those of the outputs.
  [[nodiscard, gnu::always_inline]] Batch<Inputs> backward(const Batch<Inputs>& in,
                                                           const Batch<Outputs>& errors) const {
    Matrix<Outputs, Inputs> transposed;
    for (std::size_t i = 0; i < Inputs; ++i) {
      for (std::size_t o = 0; o < Outputs; ++o) transposed[o][i] = weights[i][o];
    }
    Batch<Inputs> earlier{};
    add_product(earlier, [&](std::size_t n, std::size_t o) { return errors[n][o]; }, transposed);
    for (std::size_t n = 0; n < Lesson::size; ++n) {
      for (std::size_t i = 0; i < Inputs; ++i)
        earlier[n][i] *= std::min(in[n][i], largest_value - in[n][i]) > 0 ? 1.F : 0.F;
    }
    return earlier;
  }

  /// For a layer that holds a gradient.
  [[gnu::always_inline]] void add(const Batch<Inputs>& in, const Batch<Outputs>& errors) {
    add_product(weights, [&](std::size_t i, std::size_t n) { return in[n][i]; }, errors);
    for (const auto& row : errors) std::ranges::transform(row, biases, biases.begin(), std::plus{});
  }
};

struct Model {
  RealLayer<input_count, first_units> first;
  RealLayer<first_units, second_units> second;
  RealLayer<second_units, prize_count> last;
};
using Weights = std::array<float, weight_count>;

/// Learning is quicker from inputs that lie about 0, so 1 is taken from all but the goal's flags.
constexpr std::size_t centred_inputs = input_count - goal_features;

template <std::size_t Columns>
Batch<Columns> rectified(Batch<Columns> sums) {
  for (auto& row : sums) {
    for (float& sum : row) sum = std::min(std::max(sum, 0.F), largest_value);
  }
  return sums;
}

/// The slope of the loss at each of a lesson's errors, which are estimates less targets.
///
/// A beam plays many moves and keeps those that turn out well, so a position is worth far more to
/// it than its mean outcome. So an estimate that is too low costs more than one that is too high,
/// as in expectile regression. A beam also goes only by differences, so errors count again as
/// differences from their mean.
std::array<float, Lesson::size> slopes_at(std::array<float, Lesson::size> errors) {
  constexpr float expectile = 0.9F;
  constexpr float largest_error = 300;  // In points. Beyond it the loss grows only linearly.
  const float mean = std::accumulate(errors.begin(), errors.end(), 0.F) / Lesson::size;
  for (float& error : errors) {
    error = (std::clamp(error, -largest_error, largest_error) *
             (error < 0 ? expectile : 1 - expectile)) +
            std::clamp(error - mean, -largest_error, largest_error);
  }
  return errors;
}

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
void add_gradient(const Model& model, const Lesson& lesson, Model& gradient) {
  Batch<input_count> inputs;
  for (std::size_t n = 0; n < Lesson::size; ++n) {
    for (std::size_t i = 0; i < input_count; ++i)
      inputs[n][i] = (static_cast<float>(lesson.features[n].inputs[i]) / value_unit) -
                     (i < centred_inputs ? 1.F : 0.F);
  }
  const auto first = rectified(model.first.forward(inputs));
  const auto second = rectified(model.second.forward(first));
  const auto outputs = model.last.forward(second);

  std::array<float, Lesson::size> misses{};
  Batch<prize_count> errors;
  for (std::size_t n = 0; n < Lesson::size; ++n) {
    misses[n] = -lesson.targets[n];
    for (std::size_t i = 0; i < prize_count; ++i) {
      const float half = static_cast<float>(lesson.features[n].prizes[i]) / 2;
      const float whole = 1 + std::abs(outputs[n][i]);
      misses[n] += half * (1 + (outputs[n][i] / whole));
      errors[n][i] = half / (whole * whole);
    }
  }
  // Boards of few colours have huge prizes, which must not drown out the others.
  constexpr float usual_prize = 3000;
  const float scale = 1 / std::max(usual_prize, static_cast<float>(lesson.features[0].prizes[0]));
  const auto slopes = slopes_at(misses);
  for (std::size_t n = 0; n < Lesson::size; ++n) {
    for (float& error : errors[n]) error *= slopes[n] * scale;
  }

  gradient.last.add(second, errors);
  const auto second_errors = model.last.backward(second, errors);
  gradient.second.add(first, second_errors);
  gradient.first.add(inputs, model.second.backward(first, second_errors));
}

/// Every weight and bias is a whole number of `1 / weight_unit`.
Model rounded(const std::vector<float>& weights) {
  constexpr float rounder = 0x1.8p23F / weight_unit;  // Adding it pushes the smaller bits out.
  Weights steps;
  for (std::size_t i = 0; i < weight_count; ++i) steps[i] = (weights[i] + rounder) - rounder;
  return std::bit_cast<Model>(steps);
}

std::vector<float> random_weights(Random random) {
  std::vector<float> weights(weight_count);
  for (float& weight : weights) weight = (static_cast<float>(random.below(2001)) - 1000) / 8000;
  return weights;
}

}  // namespace

Learner::Learner(std::uint64_t seed)
    : adam_(random_weights(Random(seed)), {.seed = seed,
                                           .weight_decay = 0.02F,
                                           .damping = 1e-6F,
                                           .largest_weight = largest_weight}) {}

std::array<std::int16_t, weight_count> Learner::weights() const {
  Model model = rounded(adam_.weights());
  for (const auto& row : std::span(model.first.weights).first(centred_inputs))
    std::ranges::transform(model.first.biases, row, model.first.biases.begin(), std::minus{});
  const auto scale_biases = [](auto& layer, float offset) {
    for (float& bias : layer.biases) bias = (bias * value_unit) + offset;
  };
  // The shift that follows a hidden unit rounds down, so half a step is added before it.
  scale_biases(model.first, 0.5F);
  scale_biases(model.second, 0.5F);
  scale_biases(model.last, 0);
  std::array<std::int16_t, weight_count> whole{};
  std::ranges::transform(std::bit_cast<Weights>(model), whole.begin(), [](float weight) {
    return static_cast<std::int16_t>(std::lround(weight * weight_unit));
  });
  return whole;
}

void Learner::step(std::span<const Lesson> lessons, float rate) {
  const Model model = rounded(adam_.weights());
  adam_.step(lessons, rate, [&](std::span<const Lesson* const> part) {
    Model gradient{};
    for (const Lesson* lesson : part) add_gradient(model, *lesson, gradient);
    return std::bit_cast<Weights>(gradient);
  });
}

}  // namespace puzzlebench::samegame::detail
