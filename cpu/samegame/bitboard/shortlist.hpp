// Picks the moves that are worth the network's time, as kernels/samegame/move_pattern.hpp explains.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "cpu/samegame/bitboard/rank_sorter.hpp"
#include "kernels/samegame/hashes.hpp"
#include "kernels/samegame/move_pattern.hpp"

namespace puzzlebench::samegame::detail::beam {

struct PendingMove {
  std::uint32_t from;  ///< The node.
  /// Not bit-fields, which GCC writes in pieces and reads back whole. That stalls the processor.
  std::uint32_t pattern_and_cell;

  [[nodiscard]] std::uint16_t cell() const { return pattern_and_cell % Large::cells; }
  [[nodiscard]] std::uint32_t pattern() const { return pattern_and_cell / Large::cells; }
};

/// Hashes the columns of one position, so that each of its moves gets a pattern by a subtraction.
template <class Frame>
class Patterns {
 public:
  explicit Patterns(const Planes<Frame>& planes) {
    const ColumnHashes<Frame> hashes(planes);
    std::partial_sum(hashes.of, hashes.of + Frame::side, sums_.begin() + 1);
  }

  /// For a group's first cell, and a bit for each of its columns.
  [[nodiscard]] PendingMove move(std::uint32_t from, unsigned cell, std::uint32_t columns) const {
    const std::uint32_t hashes = sums_[std::bit_width(columns)] - sums_[cell / Frame::side];
    const std::uint32_t pattern = pattern_of(hashes, cell % Frame::side) % (1U << pattern_bits);
    return {from, (pattern * Large::cells) + cell};
  }

 private:
  std::array<std::uint32_t, Frame::side + 1> sums_{};
};

/// A node's rank, and what noise and crowding made of it.
struct Standing {
  std::int32_t rank;
  std::int32_t adjusted;
};

class Shortlist {
 public:
  explicit Shortlist(std::size_t width)
      : length_((shortlisted_per_width * width) + spare_moves), changes_(patterns_for(width)) {}

  /// Keeps the moves that promise most, in their order. Returns whether it dropped any.
  bool trim(std::vector<PendingMove>& moves, std::span<const Standing> standings) {
    const std::size_t count = moves.size();
    if (count <= length_) return false;
    guesses_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Change change = change_of(moves[i]);
      const int points = change.points;  // Reading it first keeps the choice free of a branch.
      guesses_[i] = standings[moves[i].from].adjusted +
                    (change.tag == tag_of(moves[i].pattern()) ? points : benefit_of_doubt);
    }
    const std::int32_t least = least_guess_kept();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      moves[kept] = moves[i];
      kept += guesses_[i] >= least ? 1 : 0;
    }
    moves.resize(kept);
    return kept < count;
  }

  /// Hears that a move changed the rank by `points`.
  void learn(PendingMove move, std::int32_t points) {
    Change& change = change_of(move);
    const int mean = (points + (change.tag == tag_of(move.pattern()) ? change.points : points)) / 2;
    change = {tag_of(move.pattern()),
              static_cast<std::int16_t>(std::clamp(mean, INT16_MIN, INT16_MAX))};
  }

 private:
  static constexpr std::size_t spare_moves = 16;

  struct Change {
    std::uint16_t tag = 0;
    std::int16_t points = benefit_of_doubt;
  };

  Change& change_of(PendingMove move) { return changes_[move.pattern() & (changes_.size() - 1)]; }

  /// The list's length need not be exact, so a sample of the guesses will do.
  std::int32_t least_guess_kept() {
    const std::size_t stride = 1 + (length_ / 128);
    sample_.clear();
    for (std::size_t i = 0; i < guesses_.size(); i += stride) sample_.push_back({guesses_[i], 0});
    sorter_.sort(sample_);
    return sample_[length_ / stride].rank;
  }

  std::size_t length_;
  std::vector<Change> changes_;
  std::vector<std::int32_t> guesses_;
  std::vector<Ranked> sample_;
  RankSorter sorter_;
};

}  // namespace puzzlebench::samegame::detail::beam
