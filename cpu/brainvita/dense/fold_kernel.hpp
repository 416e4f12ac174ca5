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

/// What a jump asks of one part of a position, and does to it, in that part's packed bits.
struct Change {
  std::uint32_t cells = 0;
  std::uint32_t pegs_before = 0;

  [[nodiscard]] bool is_legal(std::uint32_t pattern) const {
    return (pattern & cells) == pegs_before;
  }
};

struct SplitJump {
  Jump jump;
  Change page;
  Change slot;
  Change inner;
};

struct Job {
  const Plan& plan;
  const Bitmap& winning;
  std::vector<SplitJump> between_blocks;
  std::vector<SplitJump> within_block;
  std::vector<Address> goals;
  /// By coset and bit, the pattern of the inner pegs.
  ByCoset<std::array<std::uint16_t, block_bits>> patterns;
  /// By symmetry and pattern, the bit of the image.
  std::vector<std::vector<std::uint16_t>> indices;
  /// For each block of the bitmap's memory, the values of its positions in the order of their bits.
  std::span<std::uint64_t*> values;

  [[nodiscard]] std::uint64_t*& values_of(const Block* block) const {
    return values[block - winning.memory.as<Block>().data()];
  }
};

/// The runs are occupied. Those that their jumps lead to are finished.
struct Kernels {
  std::size_t (*positions_in)(const Job&, Run);
  /// Each fills `values` for the runs in turn, and returns false if one overflowed. A number of
  /// solutions takes two words, the low one first.
  bool (*count_solutions)(const Job&, std::span<const Run>, std::uint64_t* values);
  bool (*count_moves)(const Job&, std::span<const Run>, std::uint64_t* values);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::brainvita::detail::fold
