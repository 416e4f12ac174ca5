// IDA* on a device, for many boards at once. In each round every board gets one iteration.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cpu/common/open_device.hpp"
#include "cpu/sliding/search/progress.hpp"
#include "cpu/sliding/tables/heuristic.hpp"

namespace puzzlebench::sliding::detail {

struct DeviceJob {
  Board board;
  SearchState* state;
  double seconds_allowed;
  double* seconds_taken;  ///< The boards of a round share its time equally, and this grows by that.
  std::function<void()> on_end;  ///< Called if it is finished or has had its seconds.
};

/// Goes on from the jobs' states until each has ended, or `should_stop` says so. The boards have
/// one shape. Throws MemoryLimitError, before any work, if the tables do not fit the device.
void deepen_on_device(Device& device, std::span<const DeviceJob> jobs, const Heuristic& heuristic,
                      const ShouldStop& should_stop, const Control& control);

}  // namespace puzzlebench::sliding::detail
