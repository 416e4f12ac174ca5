#pragma once

#include <cstdint>

#include "bench/worker/job.hpp"
#include "bench/workload/batch.hpp"

namespace puzzlebench::bench {

/// All that a timed call does.
void call_once(Batch& batch, const Control& control);

/// Has Google Benchmark time `calls` calls of `batch.solve`. Passes on whatever a call throws.
[[nodiscard]] Sample time_calls(Batch& batch, std::uint64_t calls, const Control& control);

}  // namespace puzzlebench::bench
