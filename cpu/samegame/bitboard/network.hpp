// The beam search's estimate of the points still to come.
//
// A colour of n cells can score at most (n - 2)^2, and clearing the board scores a fixed bonus. A
// small network predicts the share of each of those prizes that good play will win. Its inputs are
// counts over each colour's bitboard, with the colours in order of size.
#pragma once

#include <array>
#include <cstddef>

namespace puzzlebench::samegame::detail {

/// Any further colours are added to the last.
inline constexpr std::size_t colour_ranks = 5;
inline constexpr std::size_t features_per_colour = 16;
inline constexpr std::size_t board_features = 8;
inline constexpr std::size_t input_count = (colour_ranks * features_per_colour) + board_features;
inline constexpr std::size_t hidden_count = 32;
/// One for each rank, then the bonus, then padding to fill a vector.
inline constexpr std::size_t prize_count = 8;
inline constexpr std::size_t bonus_prize = colour_ranks;

using Prizes = std::array<float, prize_count>;

struct alignas(32) Features {
  std::array<float, input_count> inputs;
  Prizes prizes;  ///< The most points that each could bring.
};

/// Every output has a weight for every input. The last row holds the biases.
template <std::size_t Inputs, std::size_t Outputs>
using Layer = std::array<std::array<float, Outputs>, Inputs + 1>;

/// Two hidden layers of rectified units. An output x is the share 1/2 + x / (2 + 2|x|).
struct alignas(32) Network {
  Layer<input_count, hidden_count> first;
  Layer<hidden_count, hidden_count> second;
  Layer<hidden_count, prize_count> last;
};

/// A real search wins more than the narrow beams of training do, so it adds this bias to each
/// output.
inline constexpr float usual_optimism = 0.3F;

/// The weights that `puzzlebench-train` last wrote.
[[nodiscard]] const Network& trained_network();

}  // namespace puzzlebench::samegame::detail
