#pragma once

#include "bench/report/records.hpp"
#include "bench/run/run.hpp"

namespace puzzlebench::bench {

/// A record for each row: summary.csv.
[[nodiscard]] Records summary_table(const Run& run);

/// A record for each sample: samples.csv.
[[nodiscard]] Records samples_table(const Run& run);

}  // namespace puzzlebench::bench
