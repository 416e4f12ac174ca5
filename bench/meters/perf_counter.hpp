// One of the processor's event counters, through perf_event_open(2).
#pragma once

#include <cstdint>

#include "cpu/system/descriptor.hpp"

namespace puzzlebench::bench {

/// Whose events are counted.
enum class Counted : std::uint8_t {
  threads,  ///< This thread's, and those of any that it starts after the counter is made.
  programs  ///< Those of any program that it starts, from the moment that is loaded.
};

/// What the kernel says of a counter. All three only grow.
struct PerfReading {
  std::uint64_t events = 0;
  std::uint64_t enabled_ns = 0;
  std::uint64_t running_ns = 0;  ///< The part of that in which it had the hardware.
};

/// The events between two readings. When there are too few hardware counters, the kernel lets
/// events take turns, and their totals can only be estimated. This then throws MeterError, and so
/// it does for a counter that stood still.
[[nodiscard]] std::uint64_t events_between(const PerfReading& before, const PerfReading& after);

/// It counts in user space only, which is all that an ordinary user is allowed. Its functions throw
/// MeterError.
class PerfCounter {
 public:
  /// The arguments are a PERF_TYPE_ and a PERF_COUNT_ constant. It counts nothing until `start`.
  PerfCounter(std::uint32_t type, std::uint64_t event, Counted counted);

  void start();
  /// Returns the events since `start`.
  [[nodiscard]] std::uint64_t stop();

 private:
  void open();
  [[nodiscard]] PerfReading read() const;

  std::uint32_t type_;
  std::uint64_t event_;
  Counted counted_;
  Descriptor counter_;
  PerfReading at_start_;
};

}  // namespace puzzlebench::bench
