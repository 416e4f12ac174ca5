#include "cpu/samegame/schedule.hpp"

#include <vector>

#include <gmock/gmock.h>

namespace puzzlebench::samegame::detail {
namespace {

struct TimedAttempt {
  double effort;
  double end;
};

/// Plays a search out on a clock that only its attempts move.
std::vector<TimedAttempt> attempts_within(double limit, const Pace& pace, double fixed_s,
                                          double seconds_per_move) {
  Schedule schedule(pace, limit);
  std::vector<TimedAttempt> attempts;
  for (double now = 0; now < limit;) {
    const auto effort = schedule.next_effort(now);
    if (!effort) break;
    const double taken = fixed_s + (*effort * seconds_per_move);
    schedule.record(*effort, taken);
    attempts.push_back({*effort, now += taken});
  }
  return attempts;
}

/// A GPU with 40 ms of fixed cost, in which it could try 80 million moves.
constexpr double fixed_cost_s = 0.04;
constexpr double move_cost_s = 5e-10;

Pace pace_guessing(double overhead) { return {12, 160'000, overhead, overhead / 8}; }

TEST(SameGameSchedule, AShortTimeOnAGpuGoesToOneBeamOfTheWidthThatFits) {
  const auto attempts = attempts_within(0.1, pace_guessing(8e7), fixed_cost_s, move_cost_s);
  ASSERT_EQ(attempts.size(), 2U);
  const double left = 0.1 - attempts[0].end;
  EXPECT_LE(attempts[1].end, 0.1);
  EXPECT_GT(attempts[1].end - attempts[0].end, 0.9 * left);
  EXPECT_GT(attempts[1].effort, 0.75 * (left - fixed_cost_s) / move_cost_s);
}

TEST(SameGameSchedule, AWrongGuessAtTheFixedCostIsMendedByTheTimings) {
  for (const double guess : {8e5, 2e7, 8e7, 3e8}) {
    const auto attempts = attempts_within(2.5, pace_guessing(guess), fixed_cost_s, move_cost_s);
    double effort = 0;
    for (const TimedAttempt& attempt : attempts) effort += attempt.effort;
    EXPECT_LE(attempts.back().end, 2.5) << guess;
    EXPECT_GT(effort * move_cost_s, 0.7 * 2.5) << guess;
    EXPECT_NEAR(attempts[attempts.size() / 2].effort * move_cost_s, (2.5 / 12) - fixed_cost_s,
                1e-3);
  }
}

TEST(SameGameSchedule, OnAProcessorAttemptsGrowToASliceAndUseAllTheTime) {
  const auto attempts = attempts_within(1.2, {12}, 0, 1e-7);
  EXPECT_EQ(attempts[0].effort, 4000);
  EXPECT_NEAR(attempts[5].effort, 1e6, 100);
  EXPECT_NEAR(attempts.back().end, 1.2, 1e-3);
}

}  // namespace
}  // namespace puzzlebench::samegame::detail
