#include "cpu/samegame/bitboard/network.hpp"

#include <bit>

namespace puzzlebench::samegame::detail {

const Network& trained_network() {
  static constexpr std::array<float, sizeof(Network) / sizeof(float)> weights{
#include "cpu/samegame/bitboard/weights.inc"
  };
  static constexpr auto network = std::bit_cast<Network>(weights);
  return network;
}

}  // namespace puzzlebench::samegame::detail
