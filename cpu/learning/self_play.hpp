// How a beam search's ranking is trained from nothing. Each round plays some games with the weights
// as they are, and then fits the weights to the latest lessons of those games.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "kernels/random.hpp"

namespace puzzlebench::learning {

/// Far from the small seeds of the benchmarks' boards.
inline constexpr std::uint64_t training_seed = 0x7261696e;

struct Stage {
  int rounds;
  std::size_t width;  ///< Of its beams.
  float first_rate;
  float last_rate;
};

template <class Lesson>
struct Game {
  std::vector<Lesson> lessons;
  std::int64_t result = 0;  ///< Its score or its length, which is only reported.
};

/// `learner.player()` returns a function that plays a Game with a width and a Random, on any
/// thread. `learner.step(lessons, rate)` learns from some.
template <class Lesson, class Learner>
void train_by_self_play(Learner& learner, std::span<const Stage> stages) {
  constexpr std::size_t games_per_round = 16;
  constexpr std::size_t lessons_kept = 50'000;
  constexpr int rounds_per_report = 100;
  std::vector<Lesson> lessons;
  std::uint64_t lessons_seen = 0;
  std::uint64_t games_played = 0;
  for (const Stage& stage : stages) {
    std::int64_t total = 0;
    for (int round = 1; round <= stage.rounds; ++round, games_played += games_per_round) {
      const auto play = learner.player();
      std::array<Game<Lesson>, games_per_round> games;
      tbb::parallel_for(std::size_t{0}, games.size(), [&](std::size_t i) {
        games[i] = play(stage.width, Random(training_seed, games_played + i));
      });
      for (Game<Lesson>& game : games) {
        total += game.result;
        for (Lesson& lesson : game.lessons) {  // Each takes the place of the oldest.
          if (lessons.size() < lessons_kept) lessons.emplace_back();
          lessons[lessons_seen++ % lessons_kept] = std::move(lesson);
        }
      }
      const float rate = std::lerp(stage.first_rate, stage.last_rate,
                                   static_cast<float>(round) / static_cast<float>(stage.rounds));
      for (int step = 0; step < Learner::steps_per_round; ++step) learner.step(lessons, rate);
      if (round % rounds_per_report != 0) continue;
      fmt::print(stderr, "width {}, round {} of {}: mean result {}\n", stage.width, round,
                 stage.rounds,
                 std::exchange(total, 0) / std::int64_t{rounds_per_report * games_per_round});
    }
  }
}

}  // namespace puzzlebench::learning
