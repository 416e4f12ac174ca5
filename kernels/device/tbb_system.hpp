// The host in the part of a device. cuda_system.hpp has the same members.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include <sys/mman.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>
#include <thrust/system/tbb/execution_policy.h>

#include "kernels/device/context.hpp"
#include "kernels/device/tbb_warp.hpp"

namespace puzzlebench::device::on_thrust {

/// Returns the sum as it was before.
inline std::uint64_t add_atomically(std::uint64_t& sum, std::uint64_t amount) {
  return std::atomic_ref(sum).fetch_add(amount, std::memory_order_relaxed);
}

/// Stores `value` in a word that is zero, and returns the word as it was before.
inline std::uint64_t fill_atomically(std::uint64_t& word, std::uint64_t value) {
  std::uint64_t before = 0;
  std::atomic_ref(word).compare_exchange_strong(before, value, std::memory_order_relaxed);
  return before;
}

/// Stores `value` if it is larger than the word.
inline void raise_atomically(std::uint64_t& word, std::uint64_t value) {
  const std::atomic_ref shared(word);
  std::uint64_t seen = shared.load(std::memory_order_relaxed);
  while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

/// Reads a word that other threads of the same launch may write.
inline std::uint64_t load_atomically(std::uint64_t& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

/// Names a stretch of the host's time for a GPU's profiler. Ranges nest.
inline void begin_range(const char* /*name*/) {}
inline void end_range() {}

class System {
 public:
  explicit System(int /*index*/) {}

  /// How many threads of a heavy kernel it runs at once. Here each core plays a warp.
  [[nodiscard]] static std::size_t lanes() {
    return std::size_t{warp::size} * tbb::this_task_arena::max_concurrency();
  }

  /// Takes the shape of later launches from `tuning`.
  static void tune(const Tuning& /*tuning*/) {}

  /// The caller's limit is the only one.
  [[nodiscard]] static std::uint64_t free_bytes() {
    return std::numeric_limits<std::uint64_t>::max();
  }

  /// Returns null if it is refused. Pages cost nothing until they are used.
  [[nodiscard]] static char* allocate(std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    madvise(memory, bytes, MADV_HUGEPAGE);  // A refusal costs only speed.
    return static_cast<char*>(memory);
  }
  static void release(char* memory, std::size_t bytes) noexcept { munmap(memory, bytes); }

  static void upload(void* to, const void* from, std::size_t bytes) { copy(to, from, bytes); }
  static void download(void* to, const void* from, std::size_t bytes) { copy(to, from, bytes); }
  static void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
  static void clear(void* memory, std::size_t bytes) { std::memset(memory, 0, bytes); }

  /// Calls `kernel(i)` for every i below `count`.
  template <class Kernel>
  static void launch(std::size_t count, const Kernel& kernel) {
    run({0, count, warp::size}, kernel);
  }
  /// The same for a kernel in which each i has a whole warp.
  template <class Kernel>
  static void launch_warps(std::size_t count, const Kernel& kernel) {
    run({0, count}, kernel);
  }

  /// Returns `algorithm(policy)`, for a Thrust policy that takes its memory from `scratch`.
  template <class Allocator, class Algorithm>
  static auto with_policy(Allocator& scratch, Algorithm algorithm) {
    return algorithm(thrust::tbb::par(scratch));
  }

  /// Sorts keys whose order the bits from `first_bit` up to `end_bit` decide. Comparing whole keys
  /// gives that order too.
  template <class Allocator>
  static void sort(std::uint64_t* keys, std::size_t count, int /*first_bit*/, int /*end_bit*/,
                   Allocator& /*scratch*/) {
    tbb::parallel_sort(keys, keys + count);
  }

  static void synchronise() {}
  [[nodiscard]] static Times take_times() { return {}; }

 private:
  template <class Kernel>
  static void run(const tbb::blocked_range<std::size_t>& indices, const Kernel& kernel) {
    tbb::parallel_for(indices, [&](const auto& range) {
#ifdef __x86_64__
      if (__builtin_cpu_supports("popcnt")) return run_with_popcount(range, kernel);
#endif
      for (std::size_t i = range.begin(); i < range.end(); ++i) kernel(i);
    });
  }

#ifdef __x86_64__
  /// A GPU counts bits in one instruction, and so should the processor that it is compared with.
  template <class Kernel>
  [[gnu::target("popcnt"), gnu::flatten]] static void run_with_popcount(
      const tbb::blocked_range<std::size_t>& range, const Kernel kernel) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) kernel(i);
  }
#endif
};

}  // namespace puzzlebench::device::on_thrust
