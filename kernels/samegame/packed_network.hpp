// The network of network.hpp for one position at a time. Four inputs share a word, and so do their
// weights, since a GPU multiplies and adds four pairs of bytes in one instruction.
#pragma once

#include <cstdint>

#include "kernels/samegame/network.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
namespace puzzlebench::samegame::detail {

/// `sum`, plus each signed byte of `a` times the one in the same place of `b`.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline int plus_products(int sum, std::uint32_t a,
                                                               std::uint32_t b) {
#ifdef __CUDA_ARCH__
  return __dp4a(static_cast<int>(a), static_cast<int>(b), sum);
#else
  for (unsigned shift = 0; shift < 32; shift += 8)
    sum += static_cast<std::int8_t>(a >> shift) * static_cast<std::int8_t>(b >> shift);
  return sum;
#endif
}

template <int Inputs, int Outputs>
class PackedLayer {
 public:
  explicit PackedLayer(const Layer<Inputs, Outputs>& layer) {
    constexpr int block = Layer<Inputs, Outputs>::block;
    for (int o = 0; o < Outputs; ++o) {
      biases_[o / 4].of[o % 4] = layer.biases[o];
      for (int pair = 0; pair < Inputs / 2; ++pair) {
        weights_[o / 4][pair / 2].of[o % 4] |=
            (layer.pairs[o / block][pair].weights[o % block] & 0xffffU) << (16 * (pair % 2));
      }
    }
  }

  /// Gives outputs 4 x `group` and the next three. They wrap as a processor's 16-bit sums do.
  PUZZLEBENCH_HOST_DEVICE void sum(int group, const std::uint32_t (&in)[Inputs / 4],
                                   std::int16_t (&out)[4]) const {
    Four<int> sums = biases_[group];
    PUZZLEBENCH_UNROLL
    for (int i = 0; i < Inputs / 4; ++i) {
      const Four<std::uint32_t> weights = weights_[group][i];
      for (int o = 0; o < 4; ++o) sums.of[o] = plus_products(sums.of[o], in[i], weights.of[o]);
    }
    for (int o = 0; o < 4; ++o) out[o] = static_cast<std::int16_t>(sums.of[o]);
  }

  /// The same for all the outputs of a hidden layer, clipped and packed for the next.
  template <int Words>
  PUZZLEBENCH_HOST_DEVICE void rectify(const std::uint32_t (&in)[Inputs / 4],
                                       std::uint32_t (&out)[Words]) const {
    PUZZLEBENCH_NO_UNROLL
    for (int group = 0; group < Words; ++group) {
      std::int16_t sums[4];
      sum(group, in, sums);
      std::uint32_t packed = 0;
      for (int o = 0; o < 4; ++o) {
        const int value = sums[o] < 0 ? 0 : sums[o] >> weight_bits;
        packed |= static_cast<std::uint32_t>(value < largest_byte ? value : largest_byte)
                  << (8 * o);
      }
      out[group] = packed;
    }
  }

 private:
  /// A GPU loads one of these at a time.
  template <class Word>
  struct alignas(16) Four {
    Word of[4];
  };

  Four<std::uint32_t> weights_[(Outputs + 3) / 4][Inputs / 4]{};
  Four<int> biases_[(Outputs + 3) / 4]{};
};

class PackedNetwork {
 public:
  explicit PackedNetwork(const Network& network)
      : first_(network.first), second_(network.second), last_(network.last) {}

  /// Gives an output for each prize.
  PUZZLEBENCH_HOST_DEVICE void run(const std::uint32_t (&inputs)[input_count / 4],
                                   std::int16_t (&outputs)[prize_count]) const {
    std::uint32_t first[first_units / 4];
    std::uint32_t second[second_units / 4];
    first_.rectify(inputs, first);
    second_.rectify(first, second);
    std::int16_t sums[4];
    PUZZLEBENCH_UNROLL
    for (int o = 0; o < prize_count; ++o) {
      if (o % 4 == 0) last_.sum(o / 4, second, sums);
      outputs[o] = sums[o % 4];
    }
  }

 private:
  PackedLayer<input_count, first_units> first_;
  PackedLayer<first_units, second_units> second_;
  PackedLayer<second_units, prize_count> last_;
};

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
