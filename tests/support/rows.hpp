#pragma once

#include <string>

#include "bench/results/run.hpp"

namespace puzzlebench::test {

/// An `ok` row of Brainvita whose six rounds took within a thousandth of `seconds`.
inline bench::Row timed_row(const std::string& name, Backend backend, double seconds) {
  bench::Row row;
  row.case_name = name;
  row.game = "brainvita";
  row.workload = "enumerate";
  row.variant.backend = backend;
  row.outcome.digest = "1";
  if (backend == Backend::cuda) row.gpu = {"Card", "1.2", 1024};
  for (const double factor : {1.0, 0.999, 1.001, 1.0, 0.999, 1.001})
    row.rounds.push_back({0, 0, {{1, factor * seconds, seconds}}});
  return row;
}

}  // namespace puzzlebench::test
