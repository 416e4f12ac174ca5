// Both algorithms on the `thrust` and `cuda` back ends. The host plans, and the device counts.
#pragma once

#include <optional>

#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/common/open_device.hpp"

namespace puzzlebench::brainvita::detail {

/// `likely_positions` is a guess at the table's sum of `unique`.
[[nodiscard]] Table frontier_on_device(Device& device, const Puzzle& puzzle,
                                       std::optional<int> max_blanks, double likely_positions,
                                       const Control& control);

[[nodiscard]] Table dense_on_device(Device& device, const Puzzle& puzzle,
                                    std::optional<int> max_blanks, const Control& control);

}  // namespace puzzlebench::brainvita::detail
