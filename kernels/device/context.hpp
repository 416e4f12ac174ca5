// A device, as the rest of the program sees it. It needs neither Thrust nor CUDA, and knows no
// game.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "kernels/device/tuning.hpp"

namespace puzzlebench::device {

struct Gpu {
  std::string model;
  std::string driver;
  std::uint64_t memory_bytes = 0;
  std::uint64_t cache_bytes = 0;  ///< Of its second level.
  /// Its place on the PCI bus, by which NVML knows it.
  std::string bus_id{};  // NOLINT(readability-redundant-member-init)

  /// A simulator stands in for CUDA's runtime, and says so in the name of its device. Its answers
  /// count, and its times mean nothing.
  [[nodiscard]] bool is_simulator() const { return model.find("simulator") != std::string::npos; }
};

/// Where the calls' time went. Transfers and kernels are timed by CUDA events, and so only on a
/// GPU.
struct Times {
  double transfer_s = 0;
  double kernel_s = 0;
  double allocation_s = 0;  ///< To allocate the pool of device memory, and to free it.
  /// Kernels, of which a sort or a reduction counts as one.
  std::uint64_t launches = 0;
  /// The times that the host waited for the device, with each copy between the two.
  std::uint64_t host_waits = 0;
};

/// The device cannot be used. The message says why.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct OutOfMemory : std::runtime_error {
  OutOfMemory(std::uint64_t needed_bytes, std::uint64_t usable_bytes)
      : std::runtime_error("out of device memory"), needed(needed_bytes), usable(usable_bytes) {}

  std::uint64_t needed;
  std::uint64_t usable;  ///< 0 if the device refused what it seemed to have.
};

/// The caller's hold on a pipeline. Either function may throw to stop it.
struct Call {
  std::uint64_t memory_limit = 0;  ///< Of device memory.
  /// Called between launches, with the fraction of the work that is done.
  std::function<void(double)> checkpoint;
  /// Called before this many more bytes move to the host's memory.
  std::function<void(std::uint64_t)> before_spill;
  Tuning tuning{};
};

/// An open device, for one thread at a time. Each call returns once the device is idle. A failed
/// CUDA call or launch throws std::runtime_error.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context(Context&&) = delete;
  Context& operator=(const Context&) = delete;
  Context& operator=(Context&&) = delete;
  virtual ~Context() = default;

  /// How many threads of a heavy kernel the device runs at once.
  [[nodiscard]] virtual std::size_t lanes() const = 0;

  [[nodiscard]] virtual std::uint64_t usable_bytes() const = 0;

  /// The times since it was last called.
  virtual Times take_times() = 0;

  /// Throws OutOfMemory unless the pool could grow to `bytes`.
  virtual void check_room(std::uint64_t bytes, const Call& call) = 0;

  /// Frees the pool of device memory, so that the next call must allocate one. Resident tables
  /// stay.
  virtual void release_memory() = 0;

  /// Runs the pipeline for a task, which kernels/backends/pipelines.cpp must list.
  template <class Task>
  typename Task::Result run(const Task& task, const Call& call) {
    return std::any_cast<typename Task::Result>(run_any(&task, call));
  }

 private:
  /// `task` holds a pointer.
  virtual std::any run_any(const std::any& task, const Call& call) = 0;
};

namespace on_thrust {
/// There is one device, the host, so `index` is ignored.
[[nodiscard]] std::unique_ptr<Context> open_context(int index);
}  // namespace on_thrust

/// These throw Unavailable, also in a build without CUDA.
namespace on_cuda {
[[nodiscard]] int count_gpus();
[[nodiscard]] Gpu describe(int index);
[[nodiscard]] std::unique_ptr<Context> open_context(int index);
}  // namespace on_cuda

}  // namespace puzzlebench::device
