// Beam search: a breadth-first search that keeps only the most promising positions of each layer.
// It finds a short solution quickly, and proves nothing.
//
// A layer has a bucket for each cell of the blank, and all are equally wide. One shared ranking
// would leave the blank where the tiles are in order, since every way out looks worse at first.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cpu/common/control.hpp"
#include "cpu/sliding/core/board.hpp"
#include "cpu/sliding/ranking/guide.hpp"

namespace puzzlebench::sliding::detail {

struct BeamResult {
  Moves moves;  ///< To the goal, or else to the position with the best rank.
  std::uint64_t nodes = 0;
  bool is_out_of_room = false;
};

/// Looks for a solution of at most `most_moves` moves, with buckets of `width` positions. It gives
/// up when the ranks have long ceased to fall, its layers fill `most_bytes`, or `control` says to
/// stop. The result does not depend on the threads.
[[nodiscard]] BeamResult search_by_beam(const Board& board, Guide& guide, std::size_t width,
                                        int most_moves, const Control& control,
                                        std::size_t most_bytes = SIZE_MAX);

/// The memory that each unit of width takes, with room to spare.
[[nodiscard]] std::size_t beam_bytes_per_width(Shape shape, int most_moves);

}  // namespace puzzlebench::sliding::detail
