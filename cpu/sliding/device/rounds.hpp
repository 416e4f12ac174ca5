// IDA* on a device, for many boards at once. In each round every board gets one iteration, or
// the next piece of one.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cpu/common/open_device.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/search/progress.hpp"
#include "cpu/sliding/tables/library.hpp"

namespace puzzlebench::sliding::detail {

struct DeviceJob {
  const Board* board;
  SearchState* state;
  double seconds_allowed;
  double* seconds_taken;  ///< The boards of a round share its time equally, and this grows by that.
  std::function<void()>
      on_end;  ///< Called on any thread, if it is finished or has had its seconds.
};

/// Puts a shape's tables on the device, where they stay for as long as they are held. Throws
/// MemoryLimitError if they do not fit.
void upload_tables(Device& device, const Tables::Held& held, const Control& control);

/// Goes on from the jobs' states until each has ended, or `should_stop` says so. The boards are
/// solvable, and are searched within `frame`. It throws as `upload_tables` does, before any work.
void deepen_on_device(Device& device, std::span<const DeviceJob> jobs, const Frame& frame,
                      const Tables::Held& held, const ShouldStop& should_stop,
                      const Control& control);

}  // namespace puzzlebench::sliding::detail
