// Runs the network of network.hpp on the features of features_simd.hpp.
#pragma once

#include <array>
#include <cstddef>

#include "cpu/samegame/bitboard/features_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA {

inline constexpr hn::CappedTag<float, prize_count> floats;
inline constexpr std::size_t float_lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

template <bool Rectify, std::size_t Inputs, std::size_t Outputs>
HWY_INLINE void apply(const Layer<Inputs, Outputs>& layer, const std::array<float, Inputs>& in,
                      std::array<float, Outputs>& out) {
  // Two sets of sums keep more multiplications in flight.
  constexpr std::size_t vectors = Outputs / float_lanes;
  Floats even[vectors];  // NOLINT(*-avoid-c-arrays): std::array would drop the vectors' attributes.
  Floats odd[vectors];   // NOLINT(*-avoid-c-arrays)
  for (std::size_t v = 0; v < vectors; ++v) {
    even[v] = hn::LoadU(floats, &layer[Inputs][v * float_lanes]);
    odd[v] = hn::Zero(floats);
  }
  for (std::size_t i = 0; i < Inputs; i += 2) {
    for (std::size_t v = 0; v < vectors; ++v) {
      even[v] = hn::MulAdd(hn::Set(floats, in[i]), hn::LoadU(floats, &layer[i][v * float_lanes]),
                           even[v]);
      odd[v] = hn::MulAdd(hn::Set(floats, in[i + 1]),
                          hn::LoadU(floats, &layer[i + 1][v * float_lanes]), odd[v]);
    }
  }
  for (std::size_t v = 0; v < vectors; ++v) {
    const Floats sum = hn::Add(even[v], odd[v]);
    hn::StoreU(Rectify ? hn::Max(sum, hn::Zero(floats)) : sum, floats, &out[v * float_lanes]);
  }
}

/// The share of each prize that the network expects. `optimism` is added to its outputs first.
HWY_INLINE Prizes expected_shares(const Network& network, const Features& features,
                                  const Prizes& optimism) {
  std::array<float, hidden_count> first;
  std::array<float, hidden_count> second;
  Prizes outputs;
  apply<true>(network.first, features.inputs, first);
  apply<true>(network.second, first, second);
  apply<false>(network.last, second, outputs);
  const Floats half = hn::Set(floats, 0.5F);
  for (std::size_t i = 0; i < prize_count; i += float_lanes) {
    const Floats x = hn::Add(hn::LoadU(floats, &outputs[i]), hn::LoadU(floats, &optimism[i]));
    hn::StoreU(hn::MulAdd(half, hn::Div(x, hn::Add(hn::Set(floats, 1), hn::Abs(x))), half), floats,
               &outputs[i]);
  }
  return outputs;
}

HWY_INLINE float expected_points(const Network& network, const Features& features,
                                 const Prizes& optimism) {
  const Prizes shares = expected_shares(network, features, optimism);
  Floats points = hn::Zero(floats);
  for (std::size_t i = 0; i < prize_count; i += float_lanes) {
    points =
        hn::MulAdd(hn::LoadU(floats, &shares[i]), hn::LoadU(floats, &features.prizes[i]), points);
  }
  return hn::GetLane(hn::SumOfLanes(floats, points));
}

}  // namespace puzzlebench::samegame::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
