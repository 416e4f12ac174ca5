#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cpu/brainvita/core/puzzle.hpp"
#include "kernels/brainvita/expander.hpp"

namespace puzzlebench::brainvita {

/// A hexagon has the most.
inline constexpr std::size_t max_symmetries = 12;

/// A rotation or reflection of a board, as the cell to which it takes each cell.
struct Symmetry {
  std::array<std::uint8_t, max_cells> target{};

  [[nodiscard]] Cells operator()(Cells cells) const {
    Cells image = 0;
    for (const int cell : SetBits(cells)) image |= bit(target[cell]);
    return image;
  }
  [[nodiscard]] Jump operator()(Jump jump) const {
    return {target[jump.from], target[jump.over], target[jump.to]};
  }
  friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

/// The board's symmetries that fix the start and the finish, each once, with the identity first.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const Puzzle& puzzle);

namespace detail {
[[nodiscard]] Geometry geometry_of(const Board& board, const std::vector<Symmetry>& symmetries);
}

}  // namespace puzzlebench::brainvita
