#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cpu/brainvita/core/options.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/reached.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Every position that can be reached, by either algorithm.
[[nodiscard]] std::unique_ptr<Reached> find_reached(const Puzzle& puzzle, Algorithm algorithm,
                                                    const Control& control);

/// The goals that parity allows. If there is one goal in all, no resource count rules it out
/// either.
[[nodiscard]] std::vector<Cells> possible_goals(const Puzzle& puzzle);

}  // namespace puzzlebench::brainvita::detail
