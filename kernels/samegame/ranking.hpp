// How a beam search ranks its positions, on any back end.
#pragma once

#include <cstdint>

#include "kernels/random.hpp"
#include "kernels/samegame/cell_set.hpp"
#include "kernels/samegame/rules.hpp"

namespace puzzlebench::samegame::detail {

/// What a search plays for.
struct Goal {
  /// Where the score does not count, each cell that is removed counts this much.
  static constexpr int points_per_cell = 20;
  static constexpr int usual_bonus = clearing_bonus(Rules::standard);

  Rules rules = Rules::standard;
  bool wants_score = true;
  bool wants_clearing = true;
  int colours = bitboard_colours;  ///< No cell has a higher colour. It is at least 2.

  /// What the moves so far are worth.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::int32_t earned(std::int32_t score,
                                                            int cells_left) const {
    const int cells_gone = (bitboard_side * bitboard_side) - cells_left;
    return (wants_score ? score : points_per_cell * cells_gone) +
           (wants_clearing && cells_left == 0 ? usual_bonus : 0);
  }
};

/// A position's rank is what it has earned, plus the network's estimate, the guide's points and
/// some noise.
///
/// Left alone, a beam fills with variations on one position, which all meet the same end. So a
/// position also loses points for the better ones that are in a family with it.
struct Ranking {
  /// The noise is below this. With it, beams that have other seeds find other games.
  static constexpr int noise = 40;
  /// The points lost for each doubling of the better positions in a family.
  static constexpr int crowding = 200;

  Goal goal;
  std::uint64_t seed = 0;

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::int32_t blur(std::uint64_t hash) const {
    return static_cast<std::int32_t>(scale_down(mix_bits(hash ^ seed), noise));
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static std::int32_t penalty(std::uint32_t better) {
    return crowding * highest_bit32((2 * better) + 1);
  }
};

/// The hashes of the two families that a position is in.
struct Families {
  std::uint16_t by_rows;    ///< The positions with the same bottom three rows.
  std::uint16_t by_counts;  ///< Those with as many cells of each colour.
};

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline std::uint64_t hash_of(const Planes& planes) {
  std::uint64_t hash = 0;
  std::uint64_t key = 0;
  for (const CellSet& plane : planes.plane) {
    for (int i = 0; i < CellSet::word_count; i += 2) {
      const std::uint64_t a = plane.word[i] ^ mix_bits(key += golden_gamma);
      const std::uint64_t b = plane.word[i + 1] ^ mix_bits(key += golden_gamma);
      hash += (a * b) ^ scale_down(a, b);
    }
  }
  return hash;
}

[[nodiscard]] PUZZLEBENCH_HOST_DEVICE inline Families families_of(const Planes& planes) {
  constexpr std::uint64_t bottom_rows = CellSet::bottoms * 0b111U;
  const auto& [a, b, c] = planes.plane;
  std::uint64_t rows = 0;
  for (int i = 0; i < CellSet::word_count; ++i) {
    const std::uint64_t cells = (a.word[i] & bottom_rows) | ((b.word[i] & bottom_rows) << 5U) |
                                ((c.word[i] & bottom_rows) << 10U);
    rows = ((rows >> 29U) + rows + cells) * golden_gamma;
  }
  // The sizes of the planes and of their overlaps settle every colour's.
  std::uint64_t counts = 0;
  const CellSet parts[] = {a, b, c, a & b, a & c, b & c, a & b & c};  // NOLINT(*-avoid-c-arrays)
  for (const CellSet& part : parts) counts = (counts << 9U) + part.size();
  return {static_cast<std::uint16_t>(rows >> 48U), static_cast<std::uint16_t>(mix_bits(counts))};
}

}  // namespace puzzlebench::samegame::detail
