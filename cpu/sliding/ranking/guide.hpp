// What a beam search asks of its heuristic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace puzzlebench::sliding::detail {

inline constexpr int max_beam_cells = 256;

/// A position in the beam, as a guide rates it.
struct Rating {
  std::uint64_t hash = 0;
  std::int32_t rank = 0;       ///< The lower, the more promising.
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

}  // namespace puzzlebench::sliding::detail
