#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bench/suite/suite.hpp"
#include "bench/worker/job.hpp"

namespace puzzlebench::bench {

/// How one back end did on one case, over all its seeds.
struct Check {
  std::string case_name;
  Backend backend = default_backend;
  Status status = Status::ok;
  int inputs = 0;  ///< The ones that it answered rightly.
  std::string reason;
};

/// Solves each case on each back end, in this process and untimed, and checks the answer against
/// the case's `expected` or else the reference's. A case with the option `seed` is solved for many
/// seeds from that one on. `on_progress` hears the fraction done.
[[nodiscard]] std::vector<Check> self_test(const Suite& suite, const Catalogue& catalogue,
                                           const std::vector<Backend>& backends, int device_index,
                                           const std::function<void(double)>& on_progress);

}  // namespace puzzlebench::bench
