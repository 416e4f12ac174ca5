// Sizes the attempts of a search that has a time limit.
//
// An attempt takes a fixed time, plus a time for each move that it tries. On a processor the first
// is next to nothing. On a GPU it is hundreds of launches, each as slow as its slowest warp, and
// thousands more positions cost almost nothing. So there a short time goes best to one wide beam.
#pragma once

#include <optional>

namespace puzzlebench::samegame::detail {

/// What a method knows of its attempts before it has timed any.
struct Pace {
  /// Into how many attempts the time is cut.
  int slices = 1;
  /// A small budget is cut into fewer attempts, so that each tries this many moves if it can.
  double least_effort = 1;
  /// A guess at the moves that take as long as an attempt's fixed cost. With 0 there is no such
  /// cost, and none is fitted.
  double overhead = 0;
  /// The first attempt tries at least this many moves.
  double first_effort = 0;
};

/// One thread's attempts. It reads no clock, and is told the times.
class Schedule {
 public:
  Schedule(const Pace& pace, double seconds) : pace_(pace), seconds_(seconds) {}

  /// The moves to try in an attempt that starts `now` seconds in. Nothing if none would end in
  /// time.
  [[nodiscard]] std::optional<double> next_effort(double now);

  /// Hears what the last attempt came to.
  void record(double moves, double seconds);

 private:
  struct Timing {
    double moves;
    double seconds;
  };

  Pace pace_;  ///< Its overhead is fitted to the timings.
  double seconds_;
  double effort_ = 0;  ///< The last that was given.
  std::optional<Timing> first_;
  double seconds_per_move_ = 0;
};

}  // namespace puzzlebench::samegame::detail
