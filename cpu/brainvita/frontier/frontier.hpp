#pragma once

#include <optional>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Expands one level at a time in parallel, removing repeats in a shared hash set. Its time and
/// memory follow the positions reached, whatever the board's size or shape.
[[nodiscard]] Table enumerate_by_frontier(const Puzzle& puzzle, std::optional<int> max_blanks,
                                          const Control& control);

}  // namespace puzzlebench::brainvita::detail
