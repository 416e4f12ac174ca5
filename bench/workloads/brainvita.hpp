#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload brainvita_enumerate();
[[nodiscard]] Workload brainvita_count();
[[nodiscard]] Workload brainvita_solve();

}  // namespace puzzlebench::bench
