#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

#include "kernels/device/copy_task.hpp"
#include "kernels/device/workspace.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

inline double run_pipeline(Workspace& workspace, const CopyTask& task, const Call& call) {
  const Step pipeline("copy");
  const std::size_t bytes = 2 * (task.bytes + Pool::alignment);
  workspace.reserve(bytes, bytes, call.memory_limit);
  const auto from = workspace.allocate<char>(task.bytes);
  const auto to = workspace.allocate<char>(task.bytes);
  workspace.clear(from.span());
  double quickest = std::numeric_limits<double>::infinity();
  for (int copy = 0; copy < task.copies; ++copy) {
    workspace.synchronise();
    const auto start = std::chrono::steady_clock::now();
    workspace.copy(from.span(), to.span());
    workspace.synchronise();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    quickest = std::min(quickest, taken.count());
  }
  return quickest;
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
