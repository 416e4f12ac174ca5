#pragma once

#include <span>
#include <vector>

#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"
#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes {

struct SolveOptions {
  Backend backend = default_backend;
  bool explain = false;  ///< Whether to find a better move for each mistake.
};

/// Finds the mistakes in a game. Throws InputError if `reference` is asked to explain, and a
/// LimitError if the back end lacks the game or `control` stops it.
[[nodiscard]] Analysis solve(const Game& game, const SolveOptions& options = {},
                             const Control& control = {});

/// The same for many games, in parallel.
[[nodiscard]] std::vector<Analysis> solve(std::span<const Game> games,
                                          const SolveOptions& options = {},
                                          const Control& control = {});

}  // namespace puzzlebench::holmes
