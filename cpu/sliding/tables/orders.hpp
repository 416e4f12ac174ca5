#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "cpu/sliding/tables/cohorts.hpp"

namespace puzzlebench::sliding::detail {

/// Numbers the orders in which a pattern's tiles can stand, reading the board row by row.
///
/// The first five tiles are *inner*. An order's block says where the other tiles stand, and its
/// place in the block says how the inner ones are ordered among themselves:
///
///     number = 120 x block + place,  place < 5! = 120
///
/// A slide takes a tile from one rank to another. That moves whole blocks, and changes the places
/// within one only if an inner tile passes another. So a table is built 120 bits at a time.
class Orders {
 public:
  struct Order {
    std::uint16_t block;
    std::uint8_t place;
  };
  /// A pattern's tiles, numbered from 0, in reading order.
  using Sequence = std::array<std::uint8_t, max_pattern_tiles>;

  static constexpr int most_inner = 5;
  static constexpr unsigned block_size = 120;
  static constexpr unsigned shift_count = max_pattern_tiles * max_pattern_tiles;
  static constexpr unsigned inner_shift_count = most_inner * most_inner;

  /// What a shift does to a block. Inner shift 0 changes nothing.
  struct BlockShift {
    std::uint16_t block;
    std::uint16_t inner_shift;
  };

  explicit Orders(int tiles);

  [[nodiscard]] static std::size_t blocks_for(int tiles);
  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
  [[nodiscard]] std::size_t count() const { return blocks_.size() * places_.size(); }
  [[nodiscard]] Order find(const Sequence& sequence) const;
  [[nodiscard]] Sequence sequence_of(unsigned number) const;

  /// It is below `count`, and the goal's is 0.
  [[nodiscard]] static unsigned number_of(Order order) {
    return (block_size * order.block) + order.place;
  }

  /// The shift that takes a tile from one rank to another.
  [[nodiscard]] static unsigned shift_between(int from_rank, int to_rank) {
    return (max_pattern_tiles * from_rank) + to_rank;
  }
  /// The shift that a slide makes.
  [[nodiscard]] static unsigned shift_of(CellMask taken, int from, int to) {
    return shift_between(rank_among(taken, from), rank_among(taken ^ cell_bit(from), to));
  }

  [[nodiscard]] BlockShift shifted_block(std::size_t block, unsigned shift) const {
    return block_shifts_[(block * shift_count) + shift];
  }
  [[nodiscard]] unsigned shifted_place(unsigned place, unsigned inner_shift) const {
    return inner_shifts_[inner_shift][place];
  }
  [[nodiscard]] Order shifted(Order order, unsigned shift) const {
    const auto [block, inner_shift] = shifted_block(order.block, shift);
    return {block, inner_shifts_[inner_shift][order.place]};
  }
  /// The same as one table of numbers, with `shift_count` for each order.
  [[nodiscard]] std::vector<std::uint16_t> all_shifted() const;

 private:
  int tiles_;
  int inner_;
  std::vector<Sequence> blocks_;  ///< Sorted, with 0 for every inner tile.
  std::vector<Sequence> places_;  ///< Sorted.
  std::vector<BlockShift> block_shifts_;
  std::array<std::array<std::uint8_t, std::bit_ceil(block_size)>, inner_shift_count>
      inner_shifts_{};
};

}  // namespace puzzlebench::sliding::detail
