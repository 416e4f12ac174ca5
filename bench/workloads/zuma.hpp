#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload zuma_solve();

}  // namespace puzzlebench::bench
