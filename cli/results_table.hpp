#pragma once

#include <set>
#include <string>

#include "bench/run/run.hpp"

namespace puzzlebench::cli {

/// A run for people to read: the table, and under it why any row has no timing.
[[nodiscard]] std::string format_results(const bench::Run& run);

/// Names a row in a message.
[[nodiscard]] std::string describe(const std::string& case_name, const bench::Variant& variant);

/// The paragraph that says whose figures the targets are.
[[nodiscard]] std::string credit_for_targets(const std::set<std::string>& sources);

}  // namespace puzzlebench::cli
