#pragma once

#include <string>
#include <vector>

#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

struct Game {
  std::string name;
  std::string help;
  Catalogue workloads;
};

[[nodiscard]] std::vector<Game> built_in_games();

/// Every workload of `games`.
[[nodiscard]] Catalogue workloads_of(const std::vector<Game>& games);

// Each of these is defined beside its description.
[[nodiscard]] Workload brainvita_enumerate();
[[nodiscard]] Workload brainvita_count();
[[nodiscard]] Workload brainvita_solve();
[[nodiscard]] Workload samegame_solve();
[[nodiscard]] Workload samegame_rollouts();
[[nodiscard]] Workload sliding_solve();
[[nodiscard]] Workload holmes_solve();
[[nodiscard]] Workload zuma_solve();
[[nodiscard]] Workload twice_largest_solve();

}  // namespace puzzlebench::bench
