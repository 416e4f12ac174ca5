// The same rows, followed from run to run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/compare.hpp"

namespace puzzlebench::bench {

struct HistoryPoint {
  const Row* row = nullptr;
  std::string run_name;
  /// This row against the last one before it that had a timing.
  std::optional<ComparedPair> step;
};

/// One row's runs, oldest first. All are from the same machine and input.
using HistoryLine = std::vector<HistoryPoint>;

struct History {
  std::vector<HistoryLine> lines;
  std::vector<std::string> notes;
};

/// The processor and any GPU, in words.
[[nodiscard]] std::string machine_of(const Row& row);

/// The result points into `runs`.
[[nodiscard]] History follow_rows(const std::vector<NamedRun>& runs,
                                  double threshold = usual_threshold);

}  // namespace puzzlebench::bench
