#include "cpu/samegame/bitboard/network.hpp"

#include <array>

namespace puzzlebench::samegame::detail {
namespace {

/// Takes the layer's weights from the front of `rest`.
template <int Inputs, int Outputs>
void fill(Layer<Inputs, Outputs>& layer, std::span<const std::int16_t>& rest) {
  constexpr int block = Layer<Inputs, Outputs>::block;
  for (int i = 0; i <= Inputs; ++i, rest = rest.subspan(Outputs)) {
    for (int o = 0; o < Outputs; ++o) {
      if (i == Inputs) {
        layer.biases[o] = rest[o];
      } else {
        layer.pairs[o / block][i / 2].weights[o % block] |=
            (static_cast<std::uint8_t>(rest[o]) * 0x10001U) << (8 * (i % 2));
      }
    }
  }
}

}  // namespace

Network network_of(std::span<const std::int16_t, weight_count> weights) {
  Network network{};
  std::span<const std::int16_t> rest = weights;
  fill(network.first, rest);
  fill(network.second, rest);
  fill(network.last, rest);
  return network;
}

const Network& trained_network() {
  static constexpr auto weights = std::to_array<std::int16_t>({
#include "cpu/samegame/bitboard/weights.inc"
  });
  static const Network network = network_of(weights);
  return network;
}

}  // namespace puzzlebench::samegame::detail
