#include "bench/results/figures.hpp"

#include <algorithm>

namespace puzzlebench::bench {
namespace {

/// `rows` are the case's that have timings.
std::optional<double> speedup_over_cpu(const Row& row, double median_s,
                                       std::vector<const Row*> rows) {
  std::erase_if(rows, [](const Row* other) { return !other->variant.is(Backend::cpu); });
  if (rows.empty()) return std::nullopt;
  const Row& cpu = *std::ranges::min(rows, {}, [](const Row* other) {
    return std::pair(-other->variant.threads, summarise(other->rounds).median_s);
  });
  const double speedup = summarise(cpu.rounds).median_s / median_s;
  // A worse answer is never faster.
  if (speedup > 1 && mean_score_of(row) < mean_score_of(cpu)) return std::nullopt;
  return speedup;
}

bool is_on_one_thread(const Variant& other, const Variant& variant) {
  return other.threads == 1 && other.label() == variant.label() && other.setting == variant.setting;
}

}  // namespace

std::vector<double> round_scores(const Row& row) {
  std::vector<double> scores;
  for (const Round& round : row.rounds) {
    double sum = 0;
    for (const Sample& sample : round.samples) {
      if (!sample.score) return {};
      sum += *sample.score;
    }
    scores.push_back(sum / static_cast<double>(round.samples.size()));
  }
  return scores;
}

std::optional<double> mean_score_of(const Row& row) {
  const std::vector<double> scores = round_scores(row);
  return scores.empty() ? std::nullopt : std::optional(moments_of(scores).mean);
}

std::optional<double> published_best(const Row& row, const Instance& instance) {
  if (instance.published.empty()) return std::nullopt;
  const auto [lowest, highest] = std::ranges::minmax(instance.published, {}, &Published::value);
  return mean_score_of(row).value_or(-1) > 0 ? highest.value : lowest.value;
}

std::optional<Figures> figures_of(const Row& row, const Run& run) {
  if (row.status != Status::ok) return std::nullopt;
  Figures figures{summarise(row.rounds), std::nullopt, std::nullopt};
  if (row.is_simulated()) return figures;
  if (row.target_s) figures.target_speedup = *row.target_s / figures.summary.median_s;
  if (measure_of(row) == Measure::score) return figures;
  const double median_s = figures.summary.median_s;
  std::vector<const Row*> of_case;
  for (const Row& other : run.rows) {
    if (other.case_name != row.case_name || other.status != Status::ok) continue;
    of_case.push_back(&other);
    // Where answers may differ, so may the work.
    if (other.variant.is(Backend::reference) && !row.outcome.digest.empty())
      figures.baseline_speedup = summarise(other.rounds).median_s / median_s;
    if (row.variant.is_threaded() && is_on_one_thread(other.variant, row.variant))
      figures.efficiency = summarise(other.rounds).median_s / median_s / row.variant.threads;
  }
  figures.cpu_speedup = speedup_over_cpu(row, median_s, of_case);
  return figures;
}

std::optional<bool> meets_target(const Row& row) {
  if (!row.target_s || row.status == Status::skipped || row.is_simulated()) return std::nullopt;
  return row.status == Status::ok && summarise(row.rounds).median_s <= *row.target_s;
}

std::vector<const Row*> best_rows(const Run& run) {
  std::vector<const Row*> best;
  for (const Row& row : run.rows) {
    if (row.problem.empty() || row.status != Status::ok) continue;
    const auto rival = std::ranges::find_if(best, [&](const Row* other) {
      return other->problem == row.problem && other->variant.label() == row.variant.label();
    });
    if (rival == best.end()) {
      best.push_back(&row);
    } else if (summarise(row.rounds).median_s < summarise((*rival)->rounds).median_s) {
      *rival = &row;
    }
  }
  return best;
}

}  // namespace puzzlebench::bench
