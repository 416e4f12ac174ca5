// Beam search: a breadth-first search that keeps only the most promising positions of each layer.
// It finds a short solution quickly, and proves nothing.
//
// A layer has a bucket for each cell of the blank, and all are equally wide. One shared ranking
// would leave the blank where the tiles are in order, since every way out looks worse at first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cpu/common/control.hpp"
#include "cpu/sliding/board.hpp"

namespace puzzlebench::sliding::detail {

inline constexpr int max_beam_cells = 256;

/// A position in the beam, as a guide rates it.
struct Rating {
  std::uint64_t hash = 0;
  std::int32_t rank = 0;       ///< The lower, the more promising. The goal's is the lowest.
  std::uint16_t estimate = 0;  ///< No solution is shorter. It is 0 only at the goal.
  std::uint8_t note = 0;       ///< For the guide's own use.
};

/// A position that is one move from its parent.
struct Child {
  Rating rating;
  std::uint32_t parent = 0;  ///< The parent's place.
  std::uint8_t from = 0;     ///< The parent's blank.
};

/// Holds the positions of one board's beam in numbered places, and rates them. Threads may work on
/// different buckets at once.
class Guide {
 public:
  Guide() = default;
  Guide(const Guide&) = delete;
  Guide(Guide&&) = delete;
  Guide& operator=(const Guide&) = delete;
  Guide& operator=(Guide&&) = delete;
  virtual ~Guide() = default;

  /// Makes room for so many positions, and puts the board in `place`.
  virtual Rating start(std::size_t places, std::size_t place) = 0;

  /// Each child comes with its parent's rating, and gets its own. The blank moves `from` one cell
  /// `to` another.
  virtual void rate(std::span<Child> children, int from, int to) const = 0;

  /// Makes the children's positions, from place `first` on.
  virtual void keep(std::span<const Child> children, int blank, std::size_t first) = 0;
};

struct BeamResult {
  Moves moves;  ///< To the goal, or else to the position with the best rank.
  std::uint64_t nodes = 0;
};

/// Looks for a solution of at most `most_moves` moves, with buckets of `width` positions. It gives
/// up when the ranks have long ceased to fall, or `control` says to stop. The result does not
/// depend on the threads.
[[nodiscard]] BeamResult search_by_beam(const Board& board, Guide& guide, std::size_t width,
                                        int most_moves, const Control& control);

/// The memory that each unit of width takes, with room to spare.
[[nodiscard]] std::size_t beam_bytes_per_width(Shape shape, int most_moves);

}  // namespace puzzlebench::sliding::detail
