#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cpu/sliding/core/board.hpp"
#include "cpu/sliding/ranking/features.hpp"
#include "cpu/sliding/ranking/guide.hpp"

namespace puzzlebench::sliding::detail {

/// A weight for each feature, with those of the pairs laid out for a search.
struct Ranking {
  /// The code of the blank, whose pairs weigh nothing.
  static constexpr std::uint8_t no_code = code_count;
  /// Those of one tile, by the offset of its partner and that one's code.
  using Pairs = std::array<std::array<std::int16_t, code_count + 1>, pair_offsets.size()>;

  explicit Ranking(std::span<const std::int16_t> all_weights);

  std::vector<std::int16_t> weights;
  std::array<std::vector<Pairs>, 2> pairs;  ///< By Pairing, and by the tile's code.
};

/// The weights that `puzzlebench-train sliding` last wrote.
[[nodiscard]] const Ranking& trained_ranking();

/// A guide that needs no pattern database. Its estimate is the Manhattan distance. It refers to
/// `ranking`.
[[nodiscard]] std::unique_ptr<Guide> learned_guide(const Board& board, int blank_home,
                                                   const Ranking& ranking = trained_ranking());

}  // namespace puzzlebench::sliding::detail
