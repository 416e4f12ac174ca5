#pragma once

#include "bench/worker/job.hpp"
#include "bench/workload/workload.hpp"

namespace puzzlebench::bench {

/// Times a contender, or this program's own command, as whole processes, and verifies what they
/// print. Only a worker may call it, since it ends every process below the caller. Throws
/// JobFailure.
[[nodiscard]] JobResult time_processes(const Job& job, const Workload& workload);

}  // namespace puzzlebench::bench
