#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload holmes_solve();

}  // namespace puzzlebench::bench
