#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"
#include "kernels/device/context.hpp"

namespace puzzlebench {

/// The `thrust` or `cuda` back end, started. Between calls it keeps its pool of device memory, and
/// the sliding tables that are still in the host's memory too. Hand it to a solver in
/// `Control::device`, for one call at a time.
class Device {
 public:
  /// `index` picks a GPU. Throws UnavailableError.
  explicit Device(Backend backend, int index = 0);

  [[nodiscard]] Backend backend() const { return backend_; }
  /// Nothing for `thrust`, which runs on the CPU.
  [[nodiscard]] const std::optional<device::Gpu>& gpu() const { return gpu_; }
  /// How many threads of a heavy kernel it runs at once.
  [[nodiscard]] std::size_t lanes() const { return context_->lanes(); }
  /// The most memory that a call may take.
  [[nodiscard]] std::uint64_t usable_bytes() const {
    return std::min(most_bytes_, context_->usable_bytes());
  }
  /// Where the time has gone since it was last called.
  device::Times take_times() { return context_->take_times(); }
  /// Frees the pool, so that the next call allocates its own.
  void release_memory() { context_->release_memory(); }

  /// Calls `work` within the limits of `control`, whose memory limit is on the device's memory. If
  /// that runs out, it throws a MemoryLimitError that says what `job` needs.
  void with_context(const Control& control, std::string_view job,
                    const std::function<void(device::Context&, const device::Call&)>& work);

  /// Runs one task's pipeline in that way.
  template <class Task>
  typename Task::Result run(const Control& control, std::string_view job, const Task& task) {
    typename Task::Result result;
    with_context(control, job, [&](device::Context& context, const device::Call& call) {
      result = context.run(task, call);
    });
    return result;
  }

  device::Tuning tuning;  ///< For later calls.

 private:
  Backend backend_;
  std::optional<device::Gpu> gpu_;
  std::uint64_t most_bytes_ = UINT64_MAX;
  std::unique_ptr<device::Context> context_;
};

/// Throws UnavailableError if there is none.
[[nodiscard]] int count_gpus();

/// The device for a back end that has one, and otherwise null.
[[nodiscard]] std::shared_ptr<Device> open_device(Backend backend, int index = 0);

/// The caller's device if it is one of `backend`, and otherwise a new one.
[[nodiscard]] std::shared_ptr<Device> device_for(Backend backend, const Control& control);

/// The limit to use if the user gives none: the free memory, or for a device whatever it has.
[[nodiscard]] std::uint64_t usual_memory_limit(Backend backend);

}  // namespace puzzlebench
