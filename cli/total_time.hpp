#pragma once

#include <algorithm>
#include <optional>

#include "cli/command.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::cli {

[[nodiscard]] inline bench::Option total_time_option() {
  return option::seconds("total-time", "End within this time, and skip what does not fit");
}

/// When the last worker must stop, if the command is to end within its total time from now. That
/// leaves time for a large worker to die, and for the reports.
[[nodiscard]] inline std::optional<Clock::time_point> deadline_in(const Arguments& flags) {
  const auto seconds = flags.seconds("total-time");
  if (!seconds) return std::nullopt;
  Control control;
  control.stop_after((0.98 * *seconds) - std::min(0.5, 0.2 * *seconds));
  return control.deadline;
}

}  // namespace puzzlebench::cli
