#pragma once

#include <cstdint>

#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes {

/// A whole game of random moves. Such games have few mistakes.
[[nodiscard]] Game random_game(int size, std::uint64_t seed, std::uint64_t index = 0);

/// A whole game whose last two fifths stay in the balance, with a mistake in about one move of ten.
[[nodiscard]] Game hard_game(int size, std::uint64_t seed, std::uint64_t index = 0);

}  // namespace puzzlebench::holmes
