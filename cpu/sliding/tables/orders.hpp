#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/sliding/tables/cosets.hpp"

namespace puzzlebench::sliding::detail {

/// Numbers the orders in which a pattern's tiles can stand, reading the board row by row.
///
/// The first five tiles are *inner*. An order's block says where the other tiles stand, and its
/// place in the block says how the inner ones are ordered among themselves:
///
///     order = 128 x block + place,  place < 5! = 120
///
/// A slide takes a tile from one rank to another. That moves whole blocks, and changes the places
/// within one only if an inner tile passes another. So a table is built 120 bits at a time.
class Orders {
 public:
  using Order = std::uint16_t;  ///< The goal's is 0.
  /// A pattern's tiles, numbered from 0, in reading order.
  using Sequence = std::array<std::uint8_t, max_pattern_tiles>;

  static constexpr int most_inner = 5;
  static constexpr unsigned block_bits = 128;
  static constexpr unsigned shift_count = max_pattern_tiles * max_pattern_tiles;
  static constexpr unsigned inner_shift_count = most_inner * most_inner;

  /// What a shift does to a block. Inner shift 0 changes nothing.
  struct BlockShift {
    std::uint16_t first_order;
    std::uint16_t inner_shift;
  };

  explicit Orders(int tiles);

  [[nodiscard]] static std::size_t blocks_for(int tiles);
  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
  [[nodiscard]] Order find(const Sequence& sequence) const;

  /// The shift that a slide makes.
  [[nodiscard]] static unsigned shift_of(CellMask taken, int from, int to) {
    return (max_pattern_tiles * rank_among(taken, from)) + rank_among(taken ^ cell_bit(from), to);
  }

  [[nodiscard]] BlockShift shifted_block(std::size_t block, unsigned shift) const {
    return block_shifts_[(shift * blocks_.size()) + block];
  }
  [[nodiscard]] unsigned shifted_place(unsigned place, unsigned inner_shift) const {
    return inner_shifts_[inner_shift][place];
  }
  [[nodiscard]] Order shifted(Order order, unsigned shift) const {
    const BlockShift block = shifted_block(order / block_bits, shift);
    return static_cast<Order>(block.first_order +
                              shifted_place(order % block_bits, block.inner_shift));
  }

 private:
  int tiles_;
  int inner_;
  std::vector<Sequence> blocks_;  ///< Sorted, with 0 for every inner tile.
  std::vector<Sequence> places_;  ///< Sorted.
  std::vector<BlockShift> block_shifts_;
  std::array<std::array<std::uint8_t, block_bits>, inner_shift_count> inner_shifts_{};
};

}  // namespace puzzlebench::sliding::detail
