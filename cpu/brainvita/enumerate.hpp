#pragma once

#include "cpu/brainvita/core/options.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita {

struct Enumeration {
  Table table;
  Algorithm algorithm = Algorithm::frontier;  ///< The one that ran.
};

/// Counts the positions that can be reached from the start, level by level. Every back end and
/// algorithm gives the same table. Throws InputError if the back end lacks the algorithm, and a
/// LimitError if it is unavailable or `control` stops it.
[[nodiscard]] Enumeration enumerate(const Puzzle& puzzle, const EnumerateOptions& options = {},
                                    const Control& control = {});

}  // namespace puzzlebench::brainvita
