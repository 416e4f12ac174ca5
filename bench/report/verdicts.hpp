#pragma once

#include <string>

#include "bench/compare/compare.hpp"
#include "bench/report/report.hpp"

namespace puzzlebench::bench {

[[nodiscard]] std::string format_geometric_mean(const Ratio& mean);

/// A short summary, as for a pull request. What is broken or slower comes first.
[[nodiscard]] Report report_of(const Comparison& comparison, double threshold);

}  // namespace puzzlebench::bench
