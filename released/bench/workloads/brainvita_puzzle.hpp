// The puzzle of a Brainvita case, for a workload that has no description.
#pragma once

#include <string>
#include <vector>

#include "bench/workloads/workload.hpp"
#include "cpu/brainvita/puzzle.hpp"

namespace puzzlebench::bench {

[[nodiscard]] brainvita::Puzzle puzzle_of(const Case& spec);

/// The puzzle as a drawing, with flags for `keys` and for what a drawing does not say.
[[nodiscard]] Question question_about(const Case& spec, const brainvita::Puzzle& puzzle,
                                      std::vector<std::string> keys);

}  // namespace puzzlebench::bench
