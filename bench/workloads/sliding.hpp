#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload sliding_solve();

}  // namespace puzzlebench::bench
