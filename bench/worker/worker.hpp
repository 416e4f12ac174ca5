#pragma once

#include "bench/workload/workload.hpp"

namespace puzzlebench::bench {

/// The life of a worker process: reads a job, measures it and reports, as job.hpp describes.
void serve_job(const Games& games);

}  // namespace puzzlebench::bench
