#pragma once

#include <memory>

#include "cpu/sliding/core/board.hpp"
#include "cpu/sliding/search/guide.hpp"

namespace puzzlebench::sliding::detail {

/// A guide that needs no table, for a board within its frame.
[[nodiscard]] std::unique_ptr<Guide> guide_by_distances(const Board& board, int blank_home);

}  // namespace puzzlebench::sliding::detail
