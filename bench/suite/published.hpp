#pragma once

#include <cstddef>
#include <vector>

#include "bench/workload/case.hpp"
#include "bench/workload/outcome.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::bench {

/// What has been published for each problem. The file has a line for each. If it has several
/// columns, the first counts the problems, and a header names the source of each other. An empty
/// cell means that this source has no figure. Throws InputError.
[[nodiscard]] std::vector<std::vector<Published>> read_published(const TextFile& file);

/// The same for a case's `published_best`, which is empty or covers its `count` problems.
[[nodiscard]] std::vector<std::vector<Published>> published_for(const Case& spec,
                                                                std::size_t count);

}  // namespace puzzlebench::bench
