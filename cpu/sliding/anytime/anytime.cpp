// The optimal search gets most of the time if it could finish in what is left. Otherwise it gets
// just enough to give a useful bound.
#include "cpu/sliding/anytime/anytime.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench::sliding::detail {
namespace {

/// An iteration takes about this many times as long as the one before.
constexpr double iteration_growth = 6;
/// A turn of the optimal search, as a multiple of the shortener's last. It loses the iteration that
/// it is stopped in, so a turn that may finish the proof is a multiple of its own last turn too.
constexpr double long_turn = 4;
constexpr double short_turn = 0.125;

}  // namespace

void shorten_and_prove(Shortener& shortener, const Heuristic* tables, const Prove& prove,
                       SearchState& state, double seconds, const Control& control) {
  const auto start = Clock::now();
  const auto seconds_left = [&] { return seconds - seconds_since(start); };
  const auto length = [&] { return static_cast<int>(shortener.best().size()); };
  const auto goes_on = [&] {
    return !state.moves && state.bound < length() && seconds_left() > 0 && !control.should_stop();
  };
  Control limited = control;
  if (std::isfinite(seconds)) limited.stop_within(seconds);
  for (double turn = 0; goes_on();) {
    const auto beam_start = Clock::now();
    shortener.improve(tables, seconds_left(), limited);
    if (!prove || !goes_on()) continue;
    const double beam_seconds = seconds_since(beam_start);
    const double least_needed =
        turn * std::pow(iteration_growth, ((length() - state.bound) / 2.0) - 1);
    turn = turn > 0 && least_needed < seconds_left() ? long_turn * std::max(turn, beam_seconds)
                                                     : short_turn * beam_seconds;
    prove(std::min(turn, seconds_left()), length());
  }
  if (!state.moves && state.bound >= length()) state.moves = shortener.best();
}

}  // namespace puzzlebench::sliding::detail
