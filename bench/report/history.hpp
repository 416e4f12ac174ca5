#pragma once

#include "bench/analysis/history.hpp"
#include "bench/render/document.hpp"

namespace puzzlebench::bench {

/// A record for each run of each row.
[[nodiscard]] DataTable history_table(const History& history);

[[nodiscard]] Report report_of(const History& history);

}  // namespace puzzlebench::bench
