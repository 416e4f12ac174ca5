#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/brainvita/dense/bitmap.hpp"
#include "cpu/common/instruction_set.hpp"

namespace puzzlebench::brainvita::detail::fold {

/// A position's fewest moves are this less the top byte of its value. The other bits are the pegs
/// with which such a game can begin.
inline constexpr unsigned most_moves = 255;
inline constexpr unsigned moves_shift = 56;

/// What a jump, or a jump that is taken back, asks of one part of a position, and does to it, in
/// that part's packed bits.
struct Change {
  std::uint32_t cells = 0;
  std::uint32_t pegs_before = 0;

  [[nodiscard]] bool is_legal(std::uint32_t pattern) const {
    return (pattern & cells) == pegs_before;
  }
  [[nodiscard]] bool can_be_undone(std::uint32_t pattern) const { return is_legal(~pattern); }
};

/// A position's *pattern* has its inner pegs, and from this bit on its pegs on the slot cells.
inline constexpr unsigned slot_shift = max_inner_cells;

struct SplitJump {
  Jump jump;
  Change page;
  Change rest;  ///< To the pattern.
};

/// Where the values of a block's positions are. They lie in the order of its bits, so finding one
/// is a rank query, which is answered as in Vigna's rank9.
class BlockValues {
 public:
  BlockValues() = default;
  [[gnu::always_inline]] BlockValues(const Block& block, std::uint64_t* first) : first_(first) {
    std::uint64_t count = 0;
    for (unsigned word = 1; word < block_words; ++word) {
      count += popcount(block.words[word - 1]);
      before_ |= count << shift_for(word);
    }
  }

  /// The value of bit `index`, which is in the block's `word`. Each value has so many `words`.
  [[nodiscard, gnu::always_inline]] std::uint64_t* at(std::uint64_t word, unsigned index,
                                                      std::size_t words) const {
    const std::uint64_t below = word & (bit(static_cast<int>(index % 64)) - 1);
    return first_ + (words * (((before_ >> shift_for(index / 64)) % block_bits) + popcount(below)));
  }

 private:
  static constexpr unsigned shift_for(unsigned word) { return 63 - (9 * word); }

  std::uint64_t* first_ = nullptr;
  std::uint64_t before_ = 0;  ///< The positions before each word, in 9 bits.
};

/// Some positions, and the sum of their values. The values' words are summed apart, so nothing
/// overflows.
struct Sum {
  std::uint64_t positions = 0;
  std::array<__uint128_t, 2> words{};
};

/// What the ways from the start come to, with every symmetric image counted.
struct Tally {
  std::array<Sum, max_cells + 1> reached;  ///< By pegs.
  std::array<Sum, max_cells + 1> dead_ends;
  Sum won;
};

struct Job {
  const Plan& plan;
  const Bitmap& members;
  /// If so, the jumps are taken back, and so what the kernels call a position's children are its
  /// parents.
  bool is_from_start;
  std::vector<Address> seeds;  ///< Their values follow from no others.
  std::vector<SplitJump> between_blocks;
  std::vector<SplitJump> within_block;
  std::vector<Address> goals;
  /// By coset and bit, the inner pegs.
  ByCoset<std::array<std::uint16_t, block_bits>> patterns;
  /// By symmetry and inner pegs, the bit of the image.
  std::vector<std::vector<std::uint16_t>> indices;
  /// By symmetry and pegs on the slot cells, the place of the image.
  std::vector<std::vector<Place>> places;
  /// For each block of the bitmap's memory.
  std::span<BlockValues> values;

  [[nodiscard]] BlockValues& values_of(const Block* block) const {
    return values[block - members.memory.as<Block>().data()];
  }
};

/// The runs are occupied. Those that their jumps lead to are finished.
struct Kernels {
  std::size_t (*positions_in)(const Job&, Run);
  /// Each fills `values` for the runs in turn, and returns false if one overflowed. A number of
  /// ways takes two words, the low one first. The tally may be null.
  bool (*count_ways)(const Job&, std::span<const Run>, std::uint64_t* values, Tally*);
  bool (*count_moves)(const Job&, std::span<const Run>, std::uint64_t* values, Tally*);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::brainvita::detail::fold
