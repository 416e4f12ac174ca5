#pragma once

#include <cstdint>
#include <optional>

#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding {

inline constexpr std::uint64_t max_walk = 10'000'000;

/// Board `index` of a seed's series. It is drawn evenly from the solvable boards, or else lies at
/// the end of a random `walk` from the goal that turns back only where it must.
[[nodiscard]] Board random_board(Shape shape, Goal goal, std::optional<std::uint64_t> walk,
                                 std::uint64_t seed, std::uint64_t index = 0);
[[nodiscard]] Board random_board(const Board& goal, std::optional<std::uint64_t> walk,
                                 std::uint64_t seed, std::uint64_t index = 0);

}  // namespace puzzlebench::sliding
