#pragma once

#include "cpu/common/control.hpp"

namespace puzzlebench::bench {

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
