// A GPU. tbb_system.hpp has the same members, and says what each does. All work goes to the
// default stream, so memory can be handed out again while earlier work on it is still queued.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include <cub/device/device_radix_sort.cuh>
#include <cuda/atomic>
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>
#include <thrust/system/cuda/execution_policy.h>

#include "kernels/device/context.hpp"
#include "kernels/device/cuda_warp.hpp"

namespace puzzlebench::device::on_cuda {

inline void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Clears it, where it can be cleared, so that it is reported once.
  throw std::runtime_error(std::string("CUDA failed while ") + action + ": " +
                           cudaGetErrorString(status));
}

PUZZLEBENCH_DEVICE std::uint64_t add_atomically(std::uint64_t& sum, std::uint64_t amount) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(&sum), amount);
}

PUZZLEBENCH_DEVICE std::uint64_t fill_atomically(std::uint64_t& word, std::uint64_t value) {
  return atomicCAS(reinterpret_cast<unsigned long long*>(&word), 0, value);
}

PUZZLEBENCH_DEVICE void raise_atomically(std::uint64_t& word, std::uint64_t value) {
  atomicMax(reinterpret_cast<unsigned long long*>(&word), value);
}

PUZZLEBENCH_DEVICE std::uint64_t load_atomically(std::uint64_t& word) {
  return cuda::atomic_ref<std::uint64_t, cuda::thread_scope_device>(word).load(
      cuda::memory_order_relaxed);
}

template <class Kernel>
__global__ void run_kernel(std::size_t count, Kernel kernel) {
  const std::size_t i = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (i < count) kernel(i);
}

template <class Kernel>
__global__ void run_warps(std::size_t count, Kernel kernel) {
  // The shuffle shows the compiler that a warp's lanes agree, so it keeps one copy of all that
  // follows from the index and emits no code for branches to diverge.
  const unsigned in_block = __shfl_sync(warp::all_lanes, threadIdx.x / warp::size, 0);
  const std::size_t i = (std::size_t{blockIdx.x} * (blockDim.x / warp::size)) + in_block;
  if (i < count) kernel(i);
}

/// Times stretches of the stream by pairs of events, and reads them only when asked or out of
/// events.
class EventClock {
 public:
  EventClock() {
    for (Stretch& stretch : stretches_) {
      for (Event* event : {&stretch.begin, &stretch.end}) {
        cudaEvent_t created = nullptr;
        check(cudaEventCreate(&created), "creating an event");
        event->reset(created);
      }
    }
  }

  /// Kernels that follow one another share a stretch, since each event costs some microseconds.
  template <class Work>
  void time(double Times::* total, Work work) {
    if (!is_open_ || stretches_[used_].total != total) {
      close();
      if (used_ == stretches_.size()) add_up();
      stretches_[used_].total = total;
      check(cudaEventRecord(stretches_[used_].begin.get()), "recording an event");
      is_open_ = true;
    }
    work();
    if (total == &Times::transfer_s) close();  // The host may now be busy for a while.
  }

  void wait() {
    close();
    check(cudaDeviceSynchronize(), "running a kernel");
  }

  Times take() {
    add_up();
    return std::exchange(times_, Times{});
  }

 private:
  struct Destroy {
    void operator()(cudaEvent_t event) const {
      if (cudaEventDestroy(event) != cudaSuccess) cudaGetLastError();
    }
  };
  using Event = std::unique_ptr<CUevent_st, Destroy>;
  struct Stretch {
    Event begin;
    Event end;
    double Times::* total = nullptr;
  };

  void close() {
    if (!std::exchange(is_open_, false)) return;
    check(cudaEventRecord(stretches_[used_].end.get()), "recording an event");
    ++used_;
  }

  void add_up() {
    wait();
    for (const Stretch& stretch : std::span(stretches_).first(std::exchange(used_, 0))) {
      float milliseconds = 0;
      check(cudaEventElapsedTime(&milliseconds, stretch.begin.get(), stretch.end.get()),
            "reading an event");
      times_.*stretch.total += static_cast<double>(milliseconds) / 1000;
    }
  }

  std::array<Stretch, 1024> stretches_;
  std::size_t used_ = 0;  ///< The closed ones. The next may be open.
  bool is_open_ = false;
  Times times_;
};

inline void begin_range(const char* name) { nvtxRangePushA(name); }
inline void end_range() { nvtxRangePop(); }

class System {
 public:
  explicit System(int index) : index_(index), multiprocessors_(start_context(index)) {}

  /// A multiprocessor's registers hold 512 threads of the heaviest kernel.
  [[nodiscard]] std::size_t lanes() const { return std::size_t{512} * multiprocessors_; }

  void tune(const Tuning& tuning) {
    threads_per_block_ = static_cast<unsigned>(tuning.warps_per_block * warp::size);
  }

  /// A tenth is left for kernels that have yet to be loaded, and for other programs.
  [[nodiscard]] std::uint64_t free_bytes() const {
    // Every pipeline asks this first, perhaps on a thread that has not chosen the device yet.
    check(cudaSetDevice(index_), "choosing the device");
    return free_at_start_ / 10 * 9;
  }

  [[nodiscard]] static char* allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return nullptr;
    }
    check(status, "allocating");
    return static_cast<char*>(memory);
  }
  /// This fails only after a fault that the call which met it has reported.
  static void release(char* memory, std::size_t /*bytes*/) noexcept {
    if (cudaFree(memory) != cudaSuccess) cudaGetLastError();
  }

  void upload(void* to, const void* from, std::size_t bytes) {
    clock_.time(&Times::transfer_s, [&] {
      check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "copying to the device");
    });
  }
  void download(void* to, const void* from, std::size_t bytes) {
    clock_.time(&Times::transfer_s, [&] {
      check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "copying from the device");
    });
  }
  void copy(void* to, const void* from, std::size_t bytes) {
    compute([&] {
      check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice), "copying on the device");
    });
  }
  void clear(void* memory, std::size_t bytes) {
    compute([&] { check(cudaMemsetAsync(memory, 0, bytes), "clearing memory"); });
  }

  template <class Kernel>
  void launch(std::size_t count, const Kernel& kernel) {
    start(run_kernel<Kernel>, count, count, kernel);
  }
  template <class Kernel>
  void launch_warps(std::size_t count, const Kernel& kernel) {
    start(run_warps<Kernel>, count * warp::size, count, kernel);
  }

  template <class Allocator, class Algorithm>
  auto with_policy(Allocator& scratch, Algorithm algorithm) {
    const auto policy = thrust::cuda::par_nosync(scratch);
    decltype(algorithm(policy)) result{};
    compute([&] { result = algorithm(policy); });
    return result;
  }

  template <class Allocator>
  void sort(std::uint64_t* keys, std::size_t count, int first_bit, int end_bit,
            Allocator& scratch) {
    const auto borrow = [&](std::size_t bytes) {
      const auto give_back = [&scratch, bytes](char* memory) { scratch.deallocate(memory, bytes); };
      return std::unique_ptr<char, decltype(give_back)>(scratch.allocate(bytes), give_back);
    };
    const auto spare = borrow(count * sizeof(*keys));
    cub::DoubleBuffer<std::uint64_t> buffers(keys, reinterpret_cast<std::uint64_t*>(spare.get()));
    std::size_t work_bytes = 0;
    const auto sort_with = [&](void* work) {  // Given null, it only sets `work_bytes`.
      check(cub::DeviceRadixSort::SortKeys(work, work_bytes, buffers,
                                           static_cast<std::uint32_t>(count), first_bit, end_bit),
            "sorting");
    };
    sort_with(nullptr);
    const auto work = borrow(work_bytes);
    compute([&] { sort_with(work.get()); });
    if (buffers.Current() != keys) copy(keys, buffers.Current(), count * sizeof(*keys));
  }

  void synchronise() { clock_.wait(); }
  [[nodiscard]] Times take_times() {
    check(cudaSetDevice(index_), "choosing the device");
    return clock_.take();
  }

 private:
  static int start_context(int index) {
    static_cast<void>(describe(index));  // Throws the true reason, where Thrust would not.
    cudaError_t status = cudaSetDevice(index);
    if (status == cudaSuccess) status = cudaFree(nullptr);
    if (status != cudaSuccess) {
      cudaGetLastError();
      throw Unavailable(std::string("the device would not start: ") + cudaGetErrorString(status));
    }
    int count = 0;
    check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, index),
          "counting the multiprocessors");
    return count;
  }

  static std::uint64_t free_now() {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "asking for the free memory");
    return free;
  }

  template <class Kernel>
  void start(void (*entry)(std::size_t, Kernel), std::size_t threads, std::size_t count,
             const Kernel& kernel) {
    const auto blocks =
        static_cast<unsigned>((threads + threads_per_block_ - 1) / threads_per_block_);
    compute([&] {
      entry<<<blocks, threads_per_block_>>>(count, kernel);
      check(cudaGetLastError(), "launching a kernel");
    });
  }

  template <class Work>
  void compute(Work work) {
    clock_.time(&Times::kernel_s, work);
  }

  int index_;
  int multiprocessors_;
  unsigned threads_per_block_ = warp::size;
  std::uint64_t free_at_start_ = free_now();
  EventClock clock_;
};

}  // namespace puzzlebench::device::on_cuda
