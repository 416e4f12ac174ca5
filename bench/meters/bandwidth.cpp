#include "bench/meters/bandwidth.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include <benchmark/benchmark.h>

#include "bench/meters/processor.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/page_buffer.hpp"
#include "cpu/common/thread_pool.hpp"
#include "kernels/device/copy_task.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::uint64_t times_the_cache = 4;
constexpr int bandwidth_passes = 4;
constexpr const char* bandwidth_job = "measuring the bandwidth";

/// Some processors move more by reading alone, and some by copying, so it tries both.
double processor_bandwidth(std::size_t bytes, const Control& control) {
  control.check_memory(static_cast<double>(bytes), std::string(bandwidth_job) + " needs");
  PageBuffer buffer(bytes);
  buffer.touch_in_parallel(control);
  const std::size_t threads = arena_threads();
  const std::size_t each = bytes / threads;
  const auto rate_of = [&](auto pass) {
    const auto start = Clock::now();
    for_each_in_order(threads,
                      [&](std::size_t i) { pass(buffer.as<char>().subspan(i * each, each)); });
    return static_cast<double>(each * threads) / seconds_since(start);
  };
  const auto read = [](std::span<char> part) {
    benchmark::DoNotOptimize(std::memchr(part.data(), 1, part.size()));  // Every byte is zero.
  };
  const auto copy = [](std::span<char> part) {
    std::memcpy(part.data(), part.data() + (part.size() / 2), part.size() / 2);
  };
  double best = 0;
  for (int pass = 0; pass < bandwidth_passes; ++pass)
    best = std::max({best, rate_of(read), rate_of(copy)});
  return best;
}

double device_bandwidth(Device& device, std::size_t bytes, const Control& control) {
  return static_cast<double>(bytes) /
         device.run(control, bandwidth_job, device::CopyTask{bytes / 2, bandwidth_passes});
}

}  // namespace

Profile measure_bandwidth(Backend backend, int device_index, std::uint64_t memory_limit) {
  // With less, starting a copy and waiting for it would be a large part of its time.
  constexpr std::uint64_t least_for_a_card = std::uint64_t{1} << 30U;
  Control control;
  control.memory_limit = memory_limit;
  const std::shared_ptr<Device> device = open_device(backend, device_index);
  const std::optional<device::Gpu> gpu = device ? device->gpu() : std::nullopt;
  const auto cache = gpu ? gpu->cache_bytes : last_level_cache_bytes(sysfs_folder());
  if (!cache) throw MeterError("the kernel does not give the size of the processor's cache");
  const std::uint64_t bytes = std::max(times_the_cache * *cache, gpu ? least_for_a_card : 0);
  Profile profile;
  profile.cache_bytes = static_cast<double>(*cache);
  profile.bandwidth =
      device ? device_bandwidth(*device, bytes, control) : processor_bandwidth(bytes, control);
  return profile;
}

}  // namespace puzzlebench::bench
