// The frontier for a store, for several ranks, or both.
//
// A level is split into shards by hash, and their number depends on the puzzle alone. A *pass*
// expands the whole of the previous level, and keeps only the children that fall in the shards it
// wants: those that are missing, and as many of them as fit in memory. So spilling, resuming and
// mending are one thing, and any number of ranks can take up any other's work.
#pragma once

#include "cpu/brainvita/enumerate.hpp"

namespace puzzlebench::brainvita::detail {

[[nodiscard]] Table enumerate_in_shards(const Puzzle& puzzle, const EnumerateOptions& options,
                                        Team& team, const Control& control);

}  // namespace puzzlebench::brainvita::detail
