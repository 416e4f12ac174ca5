// Runs the network of network.hpp on `Lanes`, which hold a 16-bit word for each of several
// positions. lane.hpp has the plainest kind, and says what each operation does.
//
// This file holds only templates, so that a SIMD source may compile it for its own instruction set.
#pragma once

#include "kernels/samegame/network.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
namespace puzzlebench::samegame::detail {

template <class Lanes, int Inputs, int Outputs>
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
    for (int i = 0; i < Inputs / 2; ++i) {
      const auto& weights = layer.pairs[first / block][i].weights;
      for (int o = 0; o < block; ++o) sums[o] = sums[o].plus_products(bytes[i], weights[o]);
    }
    for (int o = 0; o < block; ++o) out[first + o] = sums[o];
  }
}

template <class Lanes, int Count>
PUZZLEBENCH_HOST_DEVICE void rectify(Lanes (&sums)[Count]) {
  for (Lanes& sum : sums) sum = (sum.max(Lanes(0)) >> weight_bits).min(Lanes(largest_byte));
}

/// Gives an output for each prize, as a signed word.
template <class Lanes>
PUZZLEBENCH_HOST_DEVICE void run_network(const Network& network, const Features<Lanes>& features,
                                         Lanes (&outputs)[prize_count]) {
  Lanes first[first_units];
  Lanes second[second_units];
  apply(network.first, features.inputs, first);
  rectify(first);
  apply(network.second, first, second);
  rectify(second);
  apply(network.last, second, outputs);
}

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
