#pragma once

#include "bench/report/records.hpp"
#include "bench/run/run.hpp"

namespace puzzlebench::bench {

inline constexpr std::string_view digest_mark = "xxh3:";

/// A record for each row: summary.csv.
[[nodiscard]] Records summary_table(const Run& run);

/// A record for each sample: samples.csv.
[[nodiscard]] Records samples_table(const Run& run);

/// A record for each problem of each row that has a timing: instances.csv.
[[nodiscard]] Records instances_table(const Run& run);

}  // namespace puzzlebench::bench
