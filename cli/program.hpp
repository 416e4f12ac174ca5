#pragma once

#include "bench/workloads/workload.hpp"

namespace puzzlebench::cli {

/// The whole program, with the harness able to run the workloads in `catalogue`. Returns the exit
/// status. Workers are copies of the calling program, so its `main` must pass its arguments on.
[[nodiscard]] int run_program(int argc, const char* const* argv, const bench::Catalogue& catalogue);

}  // namespace puzzlebench::cli
