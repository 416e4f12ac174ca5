#pragma once

#include <vector>

#include "bench/run/plan.hpp"

namespace puzzlebench::bench {

/// The plan's cases, so that every workload has its small ones before any has its large ones.
///
/// First comes the smallest of each series, or of each workload that has none, then the second
/// smallest, and so on. Without a `size`, a suite is taken to list them from small to large. The
/// cases that say how long they take are the largest, and come last.
[[nodiscard]] std::vector<const PlannedCase*> smallest_first(const Plan& plan);

}  // namespace puzzlebench::bench
