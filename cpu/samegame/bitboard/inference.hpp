// Runs the network of kernels/samegame/network.hpp on `Lanes`, which hold a 16-bit word for each of
// several positions.
//
// This file holds only templates, so that a SIMD source may compile it for its own instruction set.
#pragma once

#include "kernels/samegame/network.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): the layers are shared with device code.
namespace puzzlebench::samegame::detail {

template <class Lanes>
Lanes rectified(Lanes sum) {
  return (sum.max(Lanes(0)) >> weight_bits).min(Lanes(largest_byte));
}

template <bool IsHidden, class Lanes, int Inputs, int Outputs>
void apply(const Layer<Inputs, Outputs>& layer, const Lanes (&in)[Inputs], Lanes (&out)[Outputs]) {
  constexpr int block = Layer<Inputs, Outputs>::block;
  Lanes bytes[Inputs / 2];
  for (int i = 0; i < Inputs / 2; ++i) bytes[i] = in[2 * i] | (in[(2 * i) + 1] << 8);
  for (int first = 0; first < Outputs; first += block) {
    Lanes sums[block];
    for (int o = 0; o < block; ++o) sums[o] = Lanes(layer.biases[first + o]);
    // With one turn at a time, GCC copies every sum on each turn.
#pragma GCC unroll 4
    for (int i = 0; i < Inputs / 2; ++i) {
      const auto [weights] = layer.pairs[first / block][i];  // A copy is made by wide loads.
      for (int o = 0; o < block; ++o) sums[o] = sums[o].plus_products(bytes[i], weights[o]);
    }
    for (int o = 0; o < block; ++o) out[first + o] = IsHidden ? rectified(sums[o]) : sums[o];
  }
}

/// Gives an output for each prize, as a signed word.
template <class Lanes>
void run_network(const Network& network, const Features<Lanes>& features,
                 Lanes (&outputs)[prize_count]) {
  Lanes first[first_units];
  Lanes second[second_units];
  apply<true>(network.first, features.inputs, first);
  apply<true>(network.second, first, second);
  apply<false>(network.last, second, outputs);
}

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
