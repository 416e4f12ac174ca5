#pragma once

#include <cstdint>
#include <vector>

namespace puzzlebench::sliding::detail {

/// Trains the beam search's weights from nothing, and returns them as `Ranking` takes them.
[[nodiscard]] std::vector<std::int16_t> train();

}  // namespace puzzlebench::sliding::detail
