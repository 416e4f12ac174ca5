#include "cpu/zuma/generate.hpp"

#include <algorithm>
#include <cstdlib>

#include "kernels/random.hpp"

namespace puzzlebench::zuma {
namespace {

char random_colour(const Recipe& recipe, Random& random) {
  constexpr std::string_view colours = "RYBGWACDEFHIJKLMNOPQSTUVXZ";
  return colours[random.below(recipe.colours)];
}

/// A guess at a row, and an insertion into it, that come just before `row`.
Step step_before(const Balls& row, const Recipe& recipe, Random& random) {
  if (!row.empty() && random.below(3) == 0) {
    const std::size_t position = random.below(row.size());
    return {{static_cast<int>(position), row[position]}, Balls(row).erase(position, 1)};
  }
  const std::size_t position = random.below(row.size() + 1);
  Step step{{static_cast<int>(position), random_colour(recipe, random)}, ""};
  Balls vanishing(recipe.rules == Rules::single ? 2 + random.below(4) : 2, step.insertion.colour);
  while (recipe.rules == Rules::cascade && random.below(2) == 0) {
    const char colour = random_colour(recipe, random);
    const std::size_t before = 1 + random.below(2);
    vanishing.insert(0, before, colour).append(before == 1 ? 2 : 1 + random.below(2), colour);
    step.insertion.position += static_cast<int>(before);
  }
  step.row = Balls(row).insert(position, vanishing);
  return step;
}

}  // namespace

Puzzle random_puzzle(const Recipe& recipe, std::uint64_t seed, std::uint64_t index) {
  constexpr int guesses = 24;
  Random random(seed, index);
  Balls row;
  Balls hand;
  for (int left = recipe.hand; left > 0; --left) {
    const auto wanted = std::ssize(row) + ((recipe.row - std::ssize(row)) / left);
    const auto miss = [&](const Step& step) { return std::abs(std::ssize(step.row) - wanted); };
    std::optional<Step> best;
    for (int guess = 0; guess < guesses; ++guess) {
      const Step step = step_before(row, recipe, random);
      const bool is_sound =
          !step.row.empty() && std::ssize(step.row) <= recipe.row &&
          (recipe.rules == Rules::single || !has_group(step.row)) &&
          std::ranges::count(rows_after(step.row, step.insertion, recipe.rules), row) > 0;
      // Any near miss will do, so that games vary.
      if (is_sound && (!best || (miss(*best) > (left > 1 ? 3 : 0) && miss(step) < miss(*best))))
        best = step;
    }
    hand += best ? best->insertion.colour : random_colour(recipe, random);
    if (best) row = best->row;
  }
  shuffle(hand, random);
  return {row, hand, recipe.rules};
}

}  // namespace puzzlebench::zuma
