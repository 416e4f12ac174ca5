#pragma once

#include <optional>

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/brainvita/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// The oracle and baseline: each level is the sorted, deduplicated children of the one before.
[[nodiscard]] Table enumerate_by_sorting(const Puzzle& puzzle, std::optional<int> max_blanks,
                                         const Control& control);

}  // namespace puzzlebench::brainvita::detail
