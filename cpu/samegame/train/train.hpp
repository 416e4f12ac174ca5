#pragma once

#include <cstdint>
#include <vector>

namespace puzzlebench::samegame::detail {

/// Trains the beam search's weights from nothing, and returns them as `network_of` takes them.
[[nodiscard]] std::vector<std::int16_t> train();

}  // namespace puzzlebench::samegame::detail
