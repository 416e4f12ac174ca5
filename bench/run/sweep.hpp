#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/suite/suite.hpp"
#include "bench/workload/workload.hpp"

namespace puzzlebench::bench {

/// As a sweep's key, it stands for each workload's `size_option`.
inline constexpr std::string_view sizes_key = "sizes";

/// A sweep is `KEY=VALUES`, as sweep_values.hpp reads them. Each case that can take that option
/// becomes a series with a case for each value, which has no expected answer and no target. The
/// other cases go. Several apply one within another, and those of one key add their values
/// together.
///
/// `whole` is the suite before any case was left out, so that a name does not depend on what else
/// is run. Throws InputError.
void apply_sweeps(Suite& suite, const std::vector<std::string>& sweeps, const Suite& whole,
                  const Games& games);

}  // namespace puzzlebench::bench
