// The sentences with which a report and the terminal's summary open.
#pragma once

#include <string>
#include <vector>

#include "bench/results/run.hpp"

namespace puzzlebench::bench {

/// Which back end wins each workload and by how much, where the lead changes, and what was not run.
[[nodiscard]] std::vector<std::string> findings_of(const std::vector<NamedRun>& runs);

}  // namespace puzzlebench::bench
