#pragma once

#include <optional>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// The oracle and baseline: each level is the sorted, deduplicated children of the one before.
[[nodiscard]] Table enumerate_by_sorting(const Puzzle& puzzle, std::optional<int> max_blanks,
                                         const Control& control);

}  // namespace puzzlebench::brainvita::detail
