#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

/// The life of a worker process: reads a job, measures it and reports, as job.hpp describes.
void serve_job(const Catalogue& catalogue);

}  // namespace puzzlebench::bench
