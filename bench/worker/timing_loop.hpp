#pragma once

#include <cstdint>

#include "bench/worker/job.hpp"

namespace puzzlebench::bench {

/// All that a timed call does.
void call_once(Trial& trial, const Control& control);

/// Has Google Benchmark time `calls` calls of `trial.solve`. Passes on whatever a call throws.
[[nodiscard]] Sample time_calls(Trial& trial, std::uint64_t calls, const Control& control);

}  // namespace puzzlebench::bench
