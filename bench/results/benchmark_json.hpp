#pragma once

#include <string>

#include "bench/results/run.hpp"

namespace puzzlebench::bench {

/// The rows that have timings, in Google Benchmark's JSON format. A repetition is one worker
/// process, so tools that test repetitions for a difference count independent evidence.
[[nodiscard]] std::string to_benchmark_json(const Run& run);

}  // namespace puzzlebench::bench
