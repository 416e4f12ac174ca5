// The bulk pipelines, as the rest of the program sees them. pipelines.cpp is compiled once by the
// host compiler, for Thrust's TBB system, and once by nvcc. This header needs neither.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/brainvita/dense_tables.hpp"
#include "kernels/brainvita/frontier_task.hpp"
#include "kernels/samegame/rollout_task.hpp"

namespace puzzlebench::device {

struct Gpu {
  std::string model;
  std::string driver;
  std::uint64_t memory_bytes = 0;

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
};

/// An open device, for one thread at a time. Each call returns once the device is idle. A failed
/// CUDA call or launch throws std::runtime_error.
class Pipelines {
 public:
  Pipelines() = default;
  Pipelines(const Pipelines&) = delete;
  Pipelines(Pipelines&&) = delete;
  Pipelines& operator=(const Pipelines&) = delete;
  Pipelines& operator=(Pipelines&&) = delete;
  virtual ~Pipelines() = default;

  /// The times since it was last called.
  virtual Times take_times() = 0;

  /// Throws OutOfMemory unless the pool could grow to `bytes`.
  virtual void check_room(std::uint64_t bytes, const Call& call) = 0;

  virtual std::vector<LevelCounts> frontier(const FrontierTask& task, const Call& call) = 0;
  /// One step of the frontier, for a caller that keeps the levels itself.
  virtual NeighbourBatch neighbours(const brainvita::detail::Geometry& geometry,
                                    std::span<const std::uint64_t> positions, bool forwards,
                                    const Call& call) = 0;
  /// The counts by number of pegs. Here `jumps` are those out of the level.
  virtual std::vector<LevelCounts> dense(const dense::Tables& tables, const Call& call) = 0;
  virtual RolloutResult rollouts(const RolloutTask& task, const Call& call) = 0;

  /// Frees the pool of device memory, so that the next call must allocate one.
  virtual void release_memory() {}
};

namespace on_thrust {
/// There is one device, the host, so `index` is ignored.
[[nodiscard]] std::unique_ptr<Pipelines> open(int index);
}  // namespace on_thrust

/// These throw Unavailable, also in a build without CUDA.
namespace on_cuda {
[[nodiscard]] Gpu describe(int index);
[[nodiscard]] std::unique_ptr<Pipelines> open(int index);
}  // namespace on_cuda

}  // namespace puzzlebench::device
