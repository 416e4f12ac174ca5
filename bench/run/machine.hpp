#pragma once

#include <cstdint>
#include <string>

#include "cpu/common/control.hpp"

namespace puzzlebench::bench {

/// Where, when and with what a measurement was made.
struct Machine {
  std::string cpu_model;
  int cores = 0;
  double mhz = 0;
  std::uint64_t memory_bytes = 0;
  std::string instruction_set;
  std::string system;
  std::string version;
  std::string commit;
  std::string compiler;
  std::string build_type;
  std::string flags;
  std::string started_at;  ///< ISO 8601, in UTC.
};

[[nodiscard]] Machine this_machine();

/// The present moment in UTC, as `strftime` formats it.
[[nodiscard]] std::string utc_now(const char* format = "%Y-%m-%dT%H:%M:%SZ");

/// Whether this build is optimised and free of assertions and sanitizers.
[[nodiscard]] bool is_release_build();

/// Measures the work that others do on the cores that this process may use, a hypervisor's other
/// guests included. The load average would not do: it still remembers the build a minute later.
class LoadMeter {
 public:
  /// The cores that others have kept busy, on average, since the meter was made.
  [[nodiscard]] double busy_cores() const;

 private:
  [[nodiscard]] static double others_cpu_seconds();

  Clock::time_point start_ = Clock::now();
  double cpu_seconds_at_start_ = others_cpu_seconds();
};

}  // namespace puzzlebench::bench
