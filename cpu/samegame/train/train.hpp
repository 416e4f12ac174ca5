#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/learning/self_play.hpp"

namespace puzzlebench::samegame::detail {

/// Narrow beams learn the basics cheaply. Wider ones then show what a real search can win.
inline constexpr auto full_training = std::to_array<learning::Stage>(
    {{300, 4, 3e-3F, 1.5e-3F}, {1000, 16, 1.5e-3F, 4e-4F}, {700, 32, 4e-4F, 1e-5F}});

/// Trains the beam search's weights from nothing, and returns them as `network_of` takes them.
[[nodiscard]] std::vector<std::int16_t> train(
    std::span<const learning::Stage> stages = full_training);

}  // namespace puzzlebench::samegame::detail
