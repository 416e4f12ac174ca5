#pragma once

#include <cstdint>
#include <vector>

#include "cpu/common/names.hpp"
#include "kernels/samegame/rules.hpp"

namespace puzzlebench::samegame {

inline constexpr Names<Rules, 5> rules_names{
    "rule set", {"gravity", "standard", "schadd", "tatham", "tatham-s1"}};

enum class Objective : std::uint8_t { score, clear };

inline constexpr Names<Objective, 2> objective_names{"objective", {"score", "clear"}};

/// A cell of the group to remove, where it is at the time. Row 0 is the top of the original grid.
struct Move {
  int row = 0;
  int col = 0;

  friend bool operator==(Move, Move) = default;
};

/// A game played to its end.
struct Game {
  std::vector<Move> moves;
  Score score = 0;
  std::int64_t cells_left = 0;

  friend bool operator==(const Game&, const Game&) = default;
};

/// Whichever figure the objective leaves out breaks ties.
template <class Result, class Other>
[[nodiscard]] bool is_better(const Result& a, const Other& b, Objective objective) {
  const bool by_score =
      objective == Objective::score ? a.score != b.score : a.cells_left == b.cells_left;
  return by_score ? a.score > b.score : a.cells_left < b.cells_left;
}

}  // namespace puzzlebench::samegame
