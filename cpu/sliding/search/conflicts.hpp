#pragma once

#include "cpu/sliding/search/progress.hpp"

namespace puzzlebench::sliding::detail {

/// The Manhattan distance, and two moves for each tile that must leave its home row or column to
/// let others pass (Hansson, Mayer and Yung, 1992).
[[nodiscard]] int estimate_by_conflicts(const Board& board, int blank_home = 0);

/// Searches under that estimate. It needs no table, and takes any shape.
void search_by_conflicts(const Board& board, SearchState& state, const ShouldStop& should_stop,
                         int blank_home = 0);

}  // namespace puzzlebench::sliding::detail
