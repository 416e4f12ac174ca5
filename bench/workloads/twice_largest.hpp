#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload twice_largest_solve();

}  // namespace puzzlebench::bench
