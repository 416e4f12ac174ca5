#pragma once

#include <functional>

#include "bench/worker/job.hpp"

namespace puzzlebench::bench {

/// Runs `job` in a fresh copy of this program, and turns any way in which that goes wrong into a
/// status and a reason. Calls `while_waiting` several times a second; if that throws, the worker is
/// killed.
[[nodiscard]] JobResult run_in_worker(const Job& job, const std::function<void()>& while_waiting);

}  // namespace puzzlebench::bench
