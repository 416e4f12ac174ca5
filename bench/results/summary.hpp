#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "bench/statistics/estimate.hpp"
#include "bench/worker/job.hpp"

namespace puzzlebench::bench {

/// One time from each of a round's samples.
[[nodiscard]] std::vector<double> times_in(const Round& round,
                                           double Sample::* time = &Sample::wall_s);

/// The logarithm of each round's median time. These are the units of evidence.
[[nodiscard]] std::vector<double> log_medians(std::span<const Round> rounds);

/// A row's rounds in a few numbers. All times are for one call.
struct Summary {
  std::size_t samples = 0;
  double median_s = 0;
  Moments moments;
  double min_s = 0;
  double max_s = 0;
  /// The 95% confidence interval of the median. One round has none.
  std::optional<Interval> interval;
  double cpu_s = 0;
  double setup_s = 0;
  /// These three are a GPU's.
  std::optional<double> context_s;
  std::optional<double> transfer_s;
  std::optional<double> kernel_s;
  std::uint64_t peak_rss_bytes = 0;
  std::optional<double> allocation_s;  ///< Of a GPU's memory.

  /// How far the interval reaches from the median on its longer side, as a share.
  [[nodiscard]] std::optional<double> spread() const {
    return interval
               ? std::optional(std::max(interval->high / median_s, median_s / interval->low) - 1)
               : std::nullopt;
  }
};

/// Samples from one process share its luck with memory and scheduling, so each process counts once.
/// The median is that of the rounds' medians, and the interval is for that same figure. There is at
/// least one round, and each has a sample.
[[nodiscard]] Summary summarise(std::span<const Round> rounds);

}  // namespace puzzlebench::bench
