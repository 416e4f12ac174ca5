#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/brainvita/core/board.hpp"

namespace puzzlebench::brainvita {

/// A connected board of `cells` cells, grown at random from one.
[[nodiscard]] Board random_board(Lattice lattice, int cells, std::uint64_t seed);

/// A position from which one of `goals` can be reached, found by playing backwards. The goals have
/// equally many pegs. With no `pegs`, it fills half the board or comes as close as it can. Throws
/// LimitError if it finds no position with the `pegs` asked for.
[[nodiscard]] Cells random_position_before(const Board& board, const std::vector<Cells>& goals,
                                           std::optional<int> pegs, std::uint64_t seed);

}  // namespace puzzlebench::brainvita
