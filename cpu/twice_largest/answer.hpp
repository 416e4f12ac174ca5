#pragma once

#include <cstdint>

#include "cpu/common/text_file.hpp"

namespace puzzlebench::twice_largest {

/// The index in an answer: text, JSON or CSV. Throws InputError.
[[nodiscard]] std::int64_t read_index(const TextFile& answer);

}  // namespace puzzlebench::twice_largest
