#pragma once

#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/samegame/column_words.hpp"
#include "kernels/samegame/features.hpp"
#include "kernels/samegame/packed_network.hpp"

namespace puzzlebench::samegame::detail {

/// A 16-bit word of one position: a column of cells, or a count. A device's thread works on these.
/// A processor's `Lanes` has the same operations, on a vector of them. Arithmetic wraps.
class Lane {
 public:
  Lane() = default;
  PUZZLEBENCH_HOST_DEVICE explicit Lane(int word) : word_(static_cast<std::uint16_t>(word)) {}

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint16_t word() const { return word_; }

  PUZZLEBENCH_HOST_DEVICE Lane operator&(Lane b) const { return Lane(word_ & b.word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator|(Lane b) const { return Lane(word_ | b.word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator^(Lane b) const { return Lane(word_ ^ b.word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator~() const { return Lane(~word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator+(Lane b) const { return Lane(word_ + b.word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator-(Lane b) const { return Lane(word_ - b.word_); }
  PUZZLEBENCH_HOST_DEVICE Lane operator*(Lane b) const {
    return Lane(static_cast<std::uint16_t>(unsigned{word_} * b.word_));
  }
  PUZZLEBENCH_HOST_DEVICE Lane operator<<(int bits) const { return Lane(word_ << bits); }
  PUZZLEBENCH_HOST_DEVICE Lane operator>>(int bits) const { return Lane(word_ >> bits); }

  /// The number of bits that are set.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Lane count() const { return Lane(popcount32(word_)); }
  /// A mask: every bit if the word is zero, and otherwise none. Taking it away from a count adds 1.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Lane none() const { return Lane(word_ == 0 ? -1 : 0); }

  // These two compare the words as signed numbers.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Lane min(Lane b) const { return is_below(b) ? *this : b; }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Lane max(Lane b) const { return is_below(b) ? b : *this; }

 private:
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE bool is_below(Lane b) const {
    return static_cast<std::int16_t>(word_) < static_cast<std::int16_t>(b.word_);
  }

  std::uint16_t word_;
};

/// The points that the network expects of one position.
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::int32_t estimate_one(const PackedNetwork& network,
                                                                       const Goal& goal,
                                                                       const Planes& planes) {
  const ColumnWords columns = ColumnWords::of(planes);
  LaneBoards<Lane> board;
  for (int k = 0; k < bitboard_planes; ++k) {
    for (int x = 0; x < bitboard_side; ++x) board.planes[k][x] = Lane(columns.planes[k][x]);
  }
  const CellSet occupied = planes.plane[0] | planes.plane[1] | planes.plane[2];
  board.width = 1 + highest_bit32(occupied.columns() | 1U);
  Features<Lane> features;
  describe(board, goal, features);
  // NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
  std::uint32_t inputs[input_count / 4];
  std::int16_t outputs[prize_count];
  // NOLINTEND(*-avoid-c-arrays)
  PUZZLEBENCH_UNROLL
  for (int i = 0; i < input_count; ++i)
    inputs[i / 4] = (i % 4 == 0 ? 0 : inputs[i / 4]) |
                    (std::uint32_t{features.inputs[i].word()} << (8 * (i % 4)));
  network.run(inputs, outputs);
  std::int32_t points = 0;
  for (int i = 0; i < prize_count; ++i)
    points += points_expected(features.prizes[i].word(), outputs[i]);
  return points;
}

}  // namespace puzzlebench::samegame::detail
