// What the beam search knows of a position. Its rank is a sum of learned weights, one for each
// *feature* that it has, as in an n-tuple network.
//
// A tile's *need* is the way from its cell to its home. Most features are the needs of two tiles
// that stand within two steps of each other, or whose homes do. They tell tiles that flow the same
// way from tiles that block each other. No feature names a cell or a size, so one set of weights
// serves every shape and goal, and features that are mirror images share a weight.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

/// A weight's number.
using Feature = std::uint16_t;

/// A position that ranks this much lower is e times as likely to lead to the beam's solution.
inline constexpr int rank_unit = 32;

struct Offset {
  int down = 0;
  int right = 0;

  [[nodiscard]] Offset operator-() const { return {-down, -right}; }
};

/// Each is followed by its opposite.
inline constexpr auto pair_offsets = std::to_array<Offset>({{0, 1},
                                                            {0, -1},
                                                            {1, 0},
                                                            {-1, 0},
                                                            {1, 1},
                                                            {-1, -1},
                                                            {1, -1},
                                                            {-1, 1},
                                                            {0, 2},
                                                            {0, -2},
                                                            {2, 0},
                                                            {-2, 0}});

/// Two tiles make a pair by their cells, or by their homes.
enum class Pairing : std::uint8_t { cells, homes };

/// A pair knows each need only up to this many steps along each axis. That leaves so many *codes*.
inline constexpr int code_reach = 3;
inline constexpr int code_count = ((2 * code_reach) + 1) * ((2 * code_reach) + 1);

[[nodiscard]] std::size_t feature_count();

/// Of a tile with the first code, and one with the second at that offset from it.
[[nodiscard]] Feature pair_feature(Pairing pairing, std::size_t offset, int first, int second);

/// The features on boards of one shape and goal. A position is the home of the tile in each cell.
class Features {
 public:
  Features(Shape shape, int blank_home) : shape_(shape), blank_home_(blank_home) {}

  [[nodiscard]] int code_of(int cell, int home) const;
  /// The cell at that one of `pair_offsets`, or -1 if it is off the board.
  [[nodiscard]] int partner_of(int cell, std::size_t offset) const;

  /// Adds the features that one tile, or the blank, has by itself. Returns its *prior*: a part of
  /// the rank that is not learned. That grows as the square of the tile's distance, since a beam
  /// that orders the easy tiles first has to drag the far ones through them.
  int add_own(int cell, int home, std::vector<Feature>& features) const;
  /// The same for a whole position.
  int add_all(std::span<const std::uint8_t> homes, std::vector<Feature>& features) const;

 private:
  [[nodiscard]] Offset between(int from, int to) const;
  [[nodiscard]] Offset edges_at(int cell) const;

  Shape shape_;
  int blank_home_;
};

}  // namespace puzzlebench::sliding::detail
