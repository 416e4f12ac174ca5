#pragma once

#include <cstdint>
#include <vector>

#include "cpu/text/text_file.hpp"

namespace puzzlebench::twice_largest {

/// The index of each list in an answer, which is text, JSON or CSV. Throws InputError.
[[nodiscard]] std::vector<std::int64_t> read_indices(const TextFile& answer);

}  // namespace puzzlebench::twice_largest
