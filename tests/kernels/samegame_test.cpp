#include <gmock/gmock.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "cpu/samegame/solve.hpp"
#include "cpu/samegame/verify.hpp"
#include "tests/support/devices.hpp"

namespace puzzlebench::samegame {
namespace {

class SameGameOnDevice : public test::OnDevice {};

INSTANTIATE_TEST_SUITE_P(Each, SameGameOnDevice, test::device_backends, test::backend_name);

TEST_P(SameGameOnDevice, RolloutsEqualTheReferenceUnderEveryRuleSet) {
  Random random(1);
  const auto up_to = [&](int most) { return 1 + static_cast<int>(random.below(most)); };
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Board board =
        random_board(up_to(16), up_to(16), up_to(7), static_cast<Rules>(seed % 5), seed);
    ASSERT_EQ(rollouts(board, 20, seed, GetParam(), control),
              rollouts(board, 20, seed, Backend::reference))
        << "seed " << seed;
  }
}

TEST_P(SameGameOnDevice, RolloutsDoNotDependOnTheBatchesOrTheThreads) {
  const Board board = random_board(6, 6, 3, Rules::standard, 1);
  const RolloutTotals expected = rollouts(board, 30'000, 2, Backend::cpu);
  EXPECT_EQ(rollouts(board, 30'000, 2, GetParam(), control), expected);
  control.memory_limit = 2066 << 10U;
  with_threads(3, [&] { EXPECT_EQ(rollouts(board, 30'000, 2, GetParam(), control), expected); });
}

TEST_P(SameGameOnDevice, TheSearchBeatsTheFastGameAndIsTheSameOnThrust) {
  const Board board = random_board(12, 12, 4, Rules::schadd, 3);
  for (const Objective objective : {Objective::score, Objective::clear}) {
    SolveOptions options;
    options.objective = objective;
    const Game fast = solve(board, options).game;
    options.backend = GetParam();
    options.work = 300'000;
    const Solution found = solve(board, options, control);
    EXPECT_EQ(found.algorithm, Algorithm::rollouts);
    EXPECT_EQ(fault_in(board, found.game), std::nullopt);
    EXPECT_TRUE(is_better(found.game, fast, objective));
    options.backend = Backend::thrust;
    with_threads(1, [&] { EXPECT_EQ(solve(board, options).game, found.game); });
  }
}

TEST_P(SameGameOnDevice, ATimedSearchEndsWithALegalGame) {
  const Board board = random_board(15, 15, 5, Rules::standard, 4);
  SolveOptions options;
  options.backend = GetParam();
  options.seconds = 0.05;
  EXPECT_EQ(fault_in(board, solve(board, options, control).game), std::nullopt);
}

TEST_P(SameGameOnDevice, NothingStandsInOnABoardOrAlgorithmThatItLacks) {
  const Board large = random_board(17, 5, 3, Rules::standard, 1);
  SolveOptions options;
  options.backend = GetParam();
  EXPECT_THROW(std::ignore = rollouts(large, 1, 0, GetParam(), control), UnavailableError);
  EXPECT_THROW(std::ignore = solve(large, options, control), UnavailableError);
  options.algorithm = Algorithm::beam;
  EXPECT_THROW(std::ignore = solve(random_board(5, 5, 3, Rules::standard, 1), options, control),
               UnavailableError);
}

}  // namespace
}  // namespace puzzlebench::samegame
