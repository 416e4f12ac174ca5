#pragma once

#include <string>
#include <string_view>

#include "bench/suite/suite.hpp"
#include "bench/workloads/workload.hpp"

namespace puzzlebench::bench {

/// As a sweep's key, it stands for each workload's `size_option`.
inline constexpr std::string_view sizes_key = "sizes";

/// `sweep` is `KEY=A,B,...`. Each case that can take that option becomes a series with a case for
/// each value, which has no expected answer and no target. The other cases go. Throws InputError.
void apply_sweep(Suite& suite, const std::string& sweep, const Catalogue& catalogue);

}  // namespace puzzlebench::bench
