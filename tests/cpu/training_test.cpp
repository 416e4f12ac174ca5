#include <array>
#include <climits>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/samegame/bitboard/estimate_kernel.hpp"
#include "cpu/samegame/train/learner.hpp"
#include "cpu/samegame/train/train.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/anytime/line_by_line.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/ranking/learned_guide.hpp"
#include "cpu/sliding/train/train.hpp"

namespace puzzlebench::sliding::detail {
namespace {

std::size_t sliding_moves_with(const std::vector<std::int16_t>& weights) {
  const Ranking ranking(weights);
  std::size_t moves = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Board board = random_board({6, 6}, Goal::blank_first, std::nullopt, seed);
    const Moves found =
        search_by_beam(board, *learned_guide(board, 0, ranking), 8, INT_MAX, {}).moves;
    for (const char move : found) board.play(move);
    moves += found.size() + solve_line_by_line(board, 0).size();
  }
  return moves;
}

TEST(Training, AFewRoundsShortenTheSlidingBeamsSolutions) {
  const auto trained = train(std::array{learning::Stage{8, 200, 8e-3F, 8e-3F}});
  EXPECT_LT(20 * sliding_moves_with(trained), 19 * sliding_moves_with(train({})));
}

}  // namespace
}  // namespace puzzlebench::sliding::detail

namespace puzzlebench::samegame::detail {
namespace {

TEST(Training, TheSameGameNetworkLearnsItsTargetsAndKeepsThemWhenRounded) {
  std::vector<Planes<Small>> boards(Lesson::size);
  for (std::uint64_t seed = 0; seed < Lesson::size; ++seed)
    boards[seed] =
        std::get<Planes<Small>>(planes_of(random_board(15, 15, 5, Rules::standard, seed)));
  const estimate::Positions<Small> positions(boards);
  const estimate::Kernels& kernels = estimate::kernels_for(best_instruction_set());
  const Goal goal{.colours = 5};
  Lesson lesson;
  kernels.features(goal, positions, lesson.features);
  for (std::size_t i = 0; i < Lesson::size; ++i)
    lesson.targets[i] = static_cast<float>(lesson.features[i].prizes[0]);
  Learner learner(1);
  const auto error = [&] {
    std::array<std::int32_t, Lesson::size> estimates{};
    kernels.points(network_of(learner.weights()), goal, positions, estimates);
    float sum = 0;
    for (std::size_t i = 0; i < Lesson::size; ++i)
      sum += std::abs(static_cast<float>(estimates[i]) - lesson.targets[i]);
    return sum;
  };
  const float at_first = error();
  for (int step = 0; step < 200; ++step) learner.step({&lesson, 1}, 1e-3F);
  EXPECT_LT(10 * error(), at_first);
}

}  // namespace
}  // namespace puzzlebench::samegame::detail

namespace puzzlebench::learning {
namespace {

TEST(Training, TheWeightsDoNotDependOnTheThreads) {
  const std::array stages{Stage{1, 64, 8e-3F, 8e-3F}};
  for (const auto train : {sliding::detail::train, samegame::detail::train}) {
    std::vector<std::int16_t> alone;
    with_threads(1, [&] { alone = train(stages); });
    with_threads(3, [&] { EXPECT_EQ(train(stages), alone); });
    EXPECT_NE(alone, train({}));
  }
}

}  // namespace
}  // namespace puzzlebench::learning
