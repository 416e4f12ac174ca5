#include "bench/report/figures.hpp"

namespace puzzlebench::bench {

std::optional<Figures> figures_of(const Row& row, const Run& run) {
  if (row.status != Status::ok) return std::nullopt;
  Figures figures{summarise(row.rounds), std::nullopt, std::nullopt};
  if (row.target_s) figures.target_speedup = *row.target_s / figures.summary.median_s;
  for (const Row& other : run.rows) {
    if (other.case_name == row.case_name && other.variant.backend == Backend::reference &&
        other.status == Status::ok) {
      figures.baseline_speedup = summarise(other.rounds).median_s / figures.summary.median_s;
    }
  }
  return figures;
}

std::optional<bool> meets_target(const Row& row) {
  if (!row.target_s || row.status == Status::skipped) return std::nullopt;
  return row.status == Status::ok && summarise(row.rounds).median_s <= *row.target_s;
}

}  // namespace puzzlebench::bench
