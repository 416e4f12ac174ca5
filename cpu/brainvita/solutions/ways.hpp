#pragma once

#include <memory>

#include "cpu/brainvita/core/ways.hpp"
#include "cpu/brainvita/frontier/counted_level.hpp"

namespace puzzlebench::brainvita::detail {

/// `candidates` are sets that have all the winning positions.
[[nodiscard]] std::unique_ptr<Ways> ways_in_levels(const Puzzle& puzzle, Levels candidates,
                                                   const Control& control);

}  // namespace puzzlebench::brainvita::detail
