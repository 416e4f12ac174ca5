#pragma once

#include <cstdint>

#include "cpu/zuma/rules.hpp"

namespace puzzlebench::zuma {

struct Recipe {
  int row = 16;  ///< The row comes as near to this length as the hand allows.
  int hand = 5;
  int colours = 5;
  Rules rules = Rules::cascade;
};

/// Puzzle `index` of a seed's series. It is made by playing backwards, so it can be solved.
[[nodiscard]] Puzzle random_puzzle(const Recipe& recipe, std::uint64_t seed,
                                   std::uint64_t index = 0);

}  // namespace puzzlebench::zuma
