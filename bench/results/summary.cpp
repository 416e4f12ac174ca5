#include "bench/results/summary.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/binomial.hpp>

namespace puzzlebench::bench {
namespace {

template <class Items, class Time>
std::optional<double> median_if_measured(const Items& items, Time time) {
  std::vector<double> times;
  for (const auto& item : items) {
    if (const std::optional<double> seconds = item.*time) times.push_back(*seconds);
  }
  return times.empty() ? std::nullopt : std::optional(median(times));
}

std::vector<double> round_medians(std::span<const Round> rounds) {
  std::vector<double> medians(rounds.size());
  std::ranges::transform(rounds, medians.begin(),
                         [](const Round& round) { return median(times_in(round)); });
  return medians;
}

/// Each round falls below the true median with chance one half, whatever the shape of their
/// distribution. So the binomial distribution says how many to leave out at each end.
std::optional<Interval> interval_of_median(std::span<const Round> rounds) {
  if (rounds.size() < 2) return std::nullopt;
  std::vector<double> sorted = round_medians(rounds);
  std::ranges::sort(sorted);
  const boost::math::binomial below(static_cast<double>(sorted.size()), 0.5);
  std::size_t rank = 0;
  while (cdf(below, static_cast<double>(rank)) <= (1 - usual_confidence) / 2) ++rank;
  if (rank > 0) return Interval{sorted[rank - 1], sorted[sorted.size() - rank]};
  // Under six rounds, even their whole range is too little. It is widened to Student's interval.
  const double factor = std::exp(mean_of(log_medians(rounds)).half_width(usual_confidence));
  const double middle = median(sorted);
  return Interval{std::min(sorted.front(), middle / factor),
                  std::max(sorted.back(), middle * factor)};
}

}  // namespace

std::vector<double> times_in(const Round& round, double Sample::* time) {
  std::vector<double> times(round.samples.size());
  std::ranges::transform(round.samples, times.begin(), time);
  return times;
}

std::vector<double> log_medians(std::span<const Round> rounds) {
  std::vector<double> logs(rounds.size());
  std::ranges::transform(rounds, logs.begin(),
                         [](const Round& round) { return std::log(median(times_in(round))); });
  return logs;
}

Summary summarise(std::span<const Round> rounds) {
  Summary summary;
  Round pooled;
  std::vector<double> setups;
  for (const Round& round : rounds) {
    pooled.samples.insert(pooled.samples.end(), round.samples.begin(), round.samples.end());

    setups.push_back(round.setup_s);
    summary.peak_rss_bytes = std::max(summary.peak_rss_bytes, round.peak_rss_bytes);
  }
  const std::vector<double> times = times_in(pooled);
  summary.samples = times.size();
  summary.median_s = median(round_medians(rounds));
  summary.moments = moments_of(times);
  summary.min_s = std::ranges::min(times);
  summary.max_s = std::ranges::max(times);
  summary.cpu_s = median(times_in(pooled, &Sample::cpu_s));
  summary.setup_s = median(setups);
  summary.context_s = median_if_measured(rounds, &Round::context_s);
  summary.transfer_s = median_if_measured(pooled.samples, &Sample::transfer_s);
  summary.kernel_s = median_if_measured(pooled.samples, &Sample::kernel_s);
  summary.allocation_s = median_if_measured(pooled.samples, &Sample::allocation_s);
  summary.interval = interval_of_median(rounds);
  return summary;
}

}  // namespace puzzlebench::bench
