#pragma once

#include <cstdint>
#include <vector>

#include "cpu/samegame/solve.hpp"

namespace puzzlebench::samegame {

/// What all the hints of a board share, if the options give neither time nor work and name no
/// algorithm.
inline constexpr std::uint64_t default_hint_work = 10 * default_work;

/// A first move, and the best game that was found to begin with it.
struct Hint {
  Move move;      ///< The lowest cell in the group's first column.
  int cells = 0;  ///< Of the group.
  Score score = 0;
  std::int64_t cells_left = 0;
  bool optimal = false;  ///< Whether no game that begins so is better.
  std::uint64_t moves_tried = 0;
};

/// A hint for each group, best first. They share the options' time or work. If that is too little
/// for a fast game each, the smallest groups are left out, and `control` hears a notice. Throws as
/// `solve` does.
[[nodiscard]] std::vector<Hint> hints(const Board& board, SolveOptions options = {},
                                      const Control& control = {});

}  // namespace puzzlebench::samegame
