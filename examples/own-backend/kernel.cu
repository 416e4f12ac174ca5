#include <stdexcept>

#include <thrust/device_vector.h>

#include "kernel.hpp"

namespace {

constexpr unsigned blocks = 512;
constexpr unsigned threads = 256;

__global__ void find_largest(const std::int64_t* values, std::size_t count, long long* largest) {
  long long best = INT64_MIN;
  for (std::size_t i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads)
    best = max(best, static_cast<long long>(values[i]));
  if (best > *largest) atomicMax(largest, best);
}

/// The largest value raises `answer` to its index, and any other that is over half of it to
/// INT64_MAX.
__global__ void find_answer(const std::int64_t* values, std::size_t count, const long long* largest,
                            long long* answer) {
  for (std::size_t i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads) {
    if (values[i] > *largest >> 1 || values[i] == *largest)
      atomicMax(answer, values[i] == *largest ? static_cast<long long>(i) : INT64_MAX);
  }
}

/// Adds to `seconds` the time that `work` takes on the GPU.
template <class Work>
void timed(double& seconds, Work work) {
  cudaEvent_t events[2];
  for (cudaEvent_t& event : events) cudaEventCreate(&event);
  cudaEventRecord(events[0]);
  work();
  cudaEventRecord(events[1]);
  cudaEventSynchronize(events[1]);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, events[0], events[1]);
  for (cudaEvent_t event : events) cudaEventDestroy(event);
  if (const cudaError_t error = cudaGetLastError())
    throw std::runtime_error(cudaGetErrorString(error));
  seconds += milliseconds / 1000;
}

}  // namespace

Card start_card(int index) {
  cudaDeviceProp card{};
  int driver = 0;
  if (cudaSetDevice(index) || cudaGetDeviceProperties(&card, index) ||
      cudaDriverGetVersion(&driver))
    return {};
  return {card.name, std::to_string(driver), card.totalGlobalMem};
}

std::int64_t solve_on_card(const std::vector<std::int64_t>& values, double& transfer_s,
                           double& kernel_s) {
  thrust::device_vector<std::int64_t> list;
  thrust::device_vector<long long> found(2, INT64_MIN);
  timed(transfer_s, [&] { list = values; });
  timed(kernel_s, [&] {
    find_largest<<<blocks, threads>>>(list.data().get(), list.size(), found.data().get());
    find_answer<<<blocks, threads>>>(list.data().get(), list.size(), found.data().get(),
                                     found.data().get() + 1);
  });
  long long answer = 0;
  timed(transfer_s, [&] { answer = found[1]; });
  return answer == INT64_MAX ? -1 : answer;
}
