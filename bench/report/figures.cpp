#include "bench/report/figures.hpp"

#include <algorithm>

namespace puzzlebench::bench {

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

std::optional<Figures> figures_of(const Row& row, const Run& run) {
  if (row.status != Status::ok) return std::nullopt;
  Figures figures{summarise(row.rounds), std::nullopt, std::nullopt};
  if (row.is_simulated()) return figures;
  if (row.target_s) figures.target_speedup = *row.target_s / figures.summary.median_s;
  // Where answers may differ, so may the work.
  if (row.outcome.digest.empty()) return figures;
  for (const Row& other : run.rows) {
    if (other.case_name == row.case_name && other.variant.is(Backend::reference) &&
        other.status == Status::ok) {
      figures.baseline_speedup = summarise(other.rounds).median_s / figures.summary.median_s;
    }
  }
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
