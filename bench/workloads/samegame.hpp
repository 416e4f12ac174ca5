#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload samegame_solve();
[[nodiscard]] Workload samegame_rollouts();

}  // namespace puzzlebench::bench
