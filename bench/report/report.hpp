#pragma once

#include <vector>

#include "bench/render/document.hpp"
#include "bench/results/run.hpp"

namespace puzzlebench::bench {

/// There is at least one run.
[[nodiscard]] Report make_report(const std::vector<NamedRun>& runs);

}  // namespace puzzlebench::bench
