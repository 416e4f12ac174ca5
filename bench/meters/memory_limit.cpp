#include "bench/meters/memory_limit.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "bench/meters/machine.hpp"
#include "cpu/common/available_memory.hpp"

namespace puzzlebench::bench {
namespace {

/// The code that is yet to be touched, and a huge page that is part used.
constexpr std::uint64_t program_growth = std::uint64_t{3} << 20U;
/// A thread's stack and heap.
constexpr std::uint64_t thread_bytes = std::uint64_t{1} << 18U;
/// However small the limit, the program's own memory leaves this much of it for the work.
constexpr std::uint64_t least_for_work = std::uint64_t{8} << 20U;

/// A sanitizer's memory is not the job's, and cannot be told from it.
std::uint64_t resident_bytes() {
  return is_release_build() ? kernel_figure("/proc/self/status", "VmRSS:").value_or(0) : 0;
}

}  // namespace

MemoryLimit::MemoryLimit(std::uint64_t bytes, int threads)
    : limit_(bytes),
      for_threads_(thread_bytes * (threads - 1)),
      program_(resident_bytes() + program_growth + for_threads_) {}

void MemoryLimit::apply_to(Control& control) const {
  const std::uint64_t held =
      std::max(program_, resident_bytes() + (program_growth / 2) + for_threads_);
  const std::uint64_t allowed = std::max(limit_, program_ + std::min(limit_, least_for_work));
  control.memory_limit = allowed - std::min(allowed, held);
  control.whole_limit = limit_;
  control.overhead = held;
}

void MemoryLimit::watch(std::uint64_t grace, std::function<void()> on_excess) {
  const std::uint64_t allowed = std::max(limit_, program_ + least_for_work) + grace;
  watcher_ = std::jthread([allowed, on_excess = std::move(on_excess)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    for (std::uint64_t held = 0; !stop.stop_requested(); held = resident_bytes()) {
      if (held > allowed) {
        on_excess();
        return;
      }
      // It looks again before the room that is left could be filled.
      constexpr std::uint64_t most_bytes_per_ms = std::uint64_t{4} << 20U;
      const auto rest =
          std::chrono::milliseconds(1 + ((allowed - std::min(allowed, held)) / most_bytes_per_ms));
      stopped.wait_for(lock, stop, rest, [] { return false; });
    }
  });
}

}  // namespace puzzlebench::bench
