// Runs the network of network.hpp on `Lanes`, which hold a 16-bit word for each of several
// positions. lane.hpp has the plainest kind, and says what each operation does.
//
// This file holds only templates, so that a SIMD source may compile it for its own instruction set.
#pragma once

#include "kernels/samegame/network.hpp"

/// Takes four turns of the next loop at a time. With one, GCC copies every sum on each turn. With
/// all, nvcc loads so far ahead that few threads fit in the registers.
#ifdef __CUDA_ARCH__
#define PUZZLEBENCH_UNROLL_FOUR _Pragma("unroll 4")
#elif defined(__CUDACC__)
#define PUZZLEBENCH_UNROLL_FOUR
#else
#define PUZZLEBENCH_UNROLL_FOUR _Pragma("GCC unroll 4")
#endif

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
namespace puzzlebench::samegame::detail {

template <class Lanes>
PUZZLEBENCH_HOST_DEVICE Lanes rectified(Lanes sum) {
  return (sum.max(Lanes(0)) >> weight_bits).min(Lanes(largest_byte));
}

template <bool IsHidden, class Lanes, int Inputs, int Outputs>
PUZZLEBENCH_HOST_DEVICE void apply(const Layer<Inputs, Outputs>& layer, const Lanes (&in)[Inputs],
                                   Lanes (&out)[Outputs]) {
  constexpr int block = Layer<Inputs, Outputs>::block;
  Lanes bytes[Inputs / 2];
  PUZZLEBENCH_NO_UNROLL
  for (int i = 0; i < Inputs / 2; ++i) bytes[i] = in[2 * i] | (in[(2 * i) + 1] << 8);
  PUZZLEBENCH_NO_UNROLL
  for (int first = 0; first < Outputs; first += block) {
    Lanes sums[block];
    for (int o = 0; o < block; ++o) sums[o] = Lanes(layer.biases[first + o]);
    PUZZLEBENCH_UNROLL_FOUR
    for (int i = 0; i < Inputs / 2; ++i) {
      const auto [weights] = layer.pairs[first / block][i];  // A copy is made by wide loads.
      for (int o = 0; o < block; ++o) sums[o] = sums[o].plus_products(bytes[i], weights[o]);
    }
    for (int o = 0; o < block; ++o) out[first + o] = IsHidden ? rectified(sums[o]) : sums[o];
  }
}

/// Gives an output for each prize, as a signed word.
template <class Lanes>
PUZZLEBENCH_HOST_DEVICE void run_network(const Network& network, const Features<Lanes>& features,
                                         Lanes (&outputs)[prize_count]) {
  Lanes first[first_units];
  Lanes second[second_units];
  apply<true>(network.first, features.inputs, first);
  apply<true>(network.second, first, second);
  apply<false>(network.last, second, outputs);
}

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
