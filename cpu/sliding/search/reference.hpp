#pragma once

#include "cpu/sliding/search/progress.hpp"

namespace puzzlebench::sliding::detail {

/// Plain IDA* with the Manhattan distance (Korf, 1985).
void search_plainly(const Board& board, SearchState& state, const ShouldStop& should_stop,
                    int blank_home = 0);

}  // namespace puzzlebench::sliding::detail
