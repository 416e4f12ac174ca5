#include "cpu/samegame/schedule.hpp"

#include <algorithm>

namespace puzzlebench::samegame::detail {
namespace {

/// The first attempts are small, so that a fair game is at hand early and the speed gets known.
constexpr double smallest_effort = 4000;
constexpr double effort_growth = 16;
/// An attempt that the deadline cuts off may yield nothing, so the last ones leave a margin.
constexpr double safe_share = 0.8;

}  // namespace

std::optional<double> Schedule::next_effort(double now) {
  if (!first_) return effort_ = std::max(smallest_effort, pace_.first_effort);
  // All that follows is in moves.
  const double left = (seconds_ - now) / seconds_per_move_;
  if (left <= pace_.overhead) return std::nullopt;
  const double affordable = safe_share * (left - pace_.overhead);
  // An attempt spends no more than half its time on the fixed cost, if it can.
  const double slice = seconds_ / seconds_per_move_ / pace_.slices;
  const double wanted = std::max({slice - pace_.overhead, pace_.overhead, pace_.least_effort});
  const bool leaves_room_for_another = left - (pace_.overhead + wanted) > 2 * pace_.overhead;
  return effort_ = std::clamp(leaves_room_for_another ? std::min(wanted, affordable) : affordable,
                              smallest_effort, effort_ * effort_growth);
}

void Schedule::record(double moves, double seconds) {
  // A device's launches have the sizes that were asked for, however many moves they then find.
  // Only where they find far fewer was the attempt cut down to fit the memory or the board.
  if (pace_.overhead > 0) moves = std::min(effort_, 2 * moves);
  moves = std::max(moves, 1.0);
  seconds += 1e-6;
  if (!first_) first_ = {moves, seconds};
  // The line through two timings gives both costs, if they are far enough apart to trust.
  if (pace_.overhead > 0 && moves > 2 * first_->moves && seconds > 1.1 * first_->seconds) {
    const double slope = (seconds - first_->seconds) / (moves - first_->moves);
    pace_.overhead = std::max((seconds / slope) - moves, 1.0);
  }
  seconds_per_move_ = seconds / (pace_.overhead + moves);
}

}  // namespace puzzlebench::samegame::detail
