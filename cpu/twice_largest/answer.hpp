#pragma once

#include <cstdint>
#include <vector>

#include "cpu/common/text_file.hpp"

namespace puzzlebench::twice_largest {

/// The index in an answer: text, JSON or CSV. Throws InputError.
[[nodiscard]] std::int64_t read_index(const TextFile& answer);
/// The same for a batch, with a line for each.
[[nodiscard]] std::vector<std::int64_t> read_indices(const TextFile& answer);

}  // namespace puzzlebench::twice_largest
