// The frontier for a store, for several ranks, or both.
//
// A level is split into shards by hash, and their number depends on the puzzle alone. A *pass*
// expands the whole of the previous level, and keeps only the children that fall in the shards it
// wants: those that are missing, and as many of them as fit in memory. So spilling, resuming and
// mending are one thing, and any number of ranks can take up any other's work.
#pragma once

#include <string_view>

#include "cpu/brainvita/core/options.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// `likely_positions` is a guess at the sum of `unique`, and `advice` follows the estimate that the
/// user is given.
[[nodiscard]] Table enumerate_in_shards(const Puzzle& puzzle, const EnumerateOptions& options,
                                        Team& team, double likely_positions,
                                        std::string_view advice, const Control& control);

}  // namespace puzzlebench::brainvita::detail
