// What both kinds of worker share.
#pragma once

#include <exception>
#include <optional>
#include <utility>

#include "bench/worker/job.hpp"
#include "cpu/common/units.hpp"
#include "cpu/system/descriptor.hpp"

namespace puzzlebench::bench {

/// A call this long hides the cost of starting cold, so it is kept as a sample.
inline constexpr double needs_no_warm_up_s = 1;

/// Ends a job with a result that is not `ok`.
struct JobFailure : std::exception {
  explicit JobFailure(JobResult failed) : result(std::move(failed)) {}
  JobFailure(Status status, std::string reason) : result(failure(status, std::move(reason))) {}
  JobResult result;
};

/// Keeps a job's answer, and throws JobFailure on one that is wrong or departs from the last.
inline void accept(Outcome outcome, std::optional<Outcome>& kept) {
  if (!outcome.fault && kept && outcome.digest != kept->digest)
    outcome.fault = changed_answer(*kept, outcome);
  if (outcome.fault) throw JobFailure({Status::wrong, *outcome.fault, outcome, {}});
  kept = std::move(outcome);
}

/// A user's solver may pass its case's `time-limit` by a tenth, and by the time that it takes to
/// start.
inline void check_search_time(double taken_s, std::optional<double> allowed_s) {
  constexpr double grace_share = 0.1;
  constexpr double grace_s = 0.25;
  if (!allowed_s || taken_s <= (*allowed_s * (1 + grace_share)) + grace_s) return;
  throw JobFailure(Status::timeout,
                   "took over the " + format_seconds(*allowed_s) +
                       " that the option time-limit gives it, and the grace of 10% and 0.25 s");
}

/// Tells the runner that the worker is alive.
class Pulse {
 public:
  void beat() { send("\n", last_beat_); }
  /// The same during set-up, such as while tables are built.
  void show_progress() { send(" ", last_progress_); }

 private:
  static void send(std::string_view sign, std::optional<Clock::time_point>& last) {
    constexpr double between_signs_s = 0.25;  // Each wakes the runner, which disturbs a sample.
    if (last && seconds_since(*last) < between_signs_s) return;
    write_all(worker_channel, sign);
    last = Clock::now();
  }

  std::optional<Clock::time_point> last_beat_;
  std::optional<Clock::time_point> last_progress_;
};

}  // namespace puzzlebench::bench
