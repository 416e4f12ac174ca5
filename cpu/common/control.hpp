#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

namespace puzzlebench {

class Device;

using Clock = std::chrono::steady_clock;

[[nodiscard]] inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A caller's hold on a running solver: when it must stop, how much memory it may take, and who
/// hears of its progress. By default there is no limit and nobody listens.
struct Control {
  std::optional<Clock::time_point> deadline;
  std::uint64_t memory_limit = std::numeric_limits<std::uint64_t>::max();
  /// Asked from any thread whether to stop now, as if the deadline had come.
  std::function<bool()> stop_requested;
  /// Hears the fraction of the work that is done, from one thread at a time.
  std::function<void(double)> on_progress;
  /// For the `thrust` and `cuda` back ends. Without it, a call starts device 0 for itself.
  std::shared_ptr<Device> device;

  /// Sets the deadline to `seconds` from now.
  void stop_after(double seconds);
  /// The same, unless the deadline is earlier already.
  void stop_within(double seconds);

  [[nodiscard]] bool should_stop() const {
    return (deadline && Clock::now() >= *deadline) || (stop_requested && stop_requested());
  }

  /// Throws TimeLimitError if the solver should stop.
  void check_time() const;

  /// Throws MemoryLimitError if `bytes` is over the limit. The message starts with `claim`, which
  /// reads like "the dense sweep needs".
  void check_memory(double bytes, std::string_view claim) const;

  void report(double fraction) const {
    if (on_progress) on_progress(fraction);
  }
};

}  // namespace puzzlebench
