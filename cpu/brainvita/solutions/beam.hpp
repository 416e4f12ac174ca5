#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

struct BeamGame {
  std::vector<Jump> jumps;    ///< A solution if it met one, and otherwise its longest game.
  bool is_exhaustive = true;  ///< Whether no level had to be cut, so that no game is better.
  bool is_won = false;
};

/// Keeps the `width` most compact positions of each level, since it is stragglers that lose a game.
[[nodiscard]] BeamGame search_beam(const Puzzle& puzzle, std::size_t width, const Control& control);

/// Widens the beam for as long as that is cheaper than the whole game. Returns a game that is won,
/// or else one that is exhaustive, if it finds either.
[[nodiscard]] std::optional<BeamGame> settle_by_beams(const Puzzle& puzzle, const Control& control);

inline constexpr std::size_t first_beam_width = 32;
inline constexpr std::size_t beam_widening = 8;
inline constexpr std::size_t last_beam_width = std::size_t{1} << 20U;

/// The width at which a beam costs about as much as a dense sweep of the whole game.
[[nodiscard]] double widest_cheap_beam(const Puzzle& puzzle);

}  // namespace puzzlebench::brainvita::detail
