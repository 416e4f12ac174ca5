#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/learning/self_play.hpp"

namespace puzzlebench::sliding::detail {

/// A width is that of a whole layer. Narrow beams learn the basics cheaply.
inline constexpr auto full_training = std::to_array<learning::Stage>(
    {{200, 200, 8e-3F, 4e-3F}, {200, 500, 4e-3F, 3e-3F}, {600, 2000, 3e-3F, 1e-4F}});

/// Trains the beam search's weights from nothing, and returns them as `Ranking` takes them.
[[nodiscard]] std::vector<std::int16_t> train(
    std::span<const learning::Stage> stages = full_training);

}  // namespace puzzlebench::sliding::detail
