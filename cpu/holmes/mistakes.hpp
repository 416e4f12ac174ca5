#pragma once

#include <cstdint>
#include <vector>

#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes::detail {

/// The mistakes, given whether Enola wins after each number of moves.
[[nodiscard]] inline Analysis analysis_of(const std::vector<std::uint8_t>& enola_wins) {
  Analysis analysis{{}, enola_wins.back() != 0};
  for (int number = 1; number < std::ssize(enola_wins); ++number) {
    const int mover = number % 2;  // 1 is Enola.
    if (enola_wins[number - 1] != enola_wins[number] && enola_wins[number - 1] == mover)
      analysis.mistakes.push_back({number, std::nullopt});
  }
  return analysis;
}

}  // namespace puzzlebench::holmes::detail
