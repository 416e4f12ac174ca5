#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

[[nodiscard]] Workload brainvita_enumerate();

}  // namespace puzzlebench::bench
