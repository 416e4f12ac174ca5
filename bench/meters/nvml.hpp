#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace puzzlebench::bench {

/// A GPU, as NVIDIA's management library sees it. That comes with the driver, so it is loaded at
/// run time. None of these calls needs any privilege. They throw MeterError.
class Nvml {
 public:
  /// NVML numbers the GPUs in another order than CUDA does, so it is given a place on the bus.
  explicit Nvml(const std::string& bus_id, const std::string& library = "libnvidia-ml.so.1");
  Nvml(const Nvml&) = delete;
  Nvml(Nvml&&) = delete;
  Nvml& operator=(const Nvml&) = delete;
  Nvml& operator=(Nvml&&) = delete;
  ~Nvml() = default;

  /// Since the driver was loaded. The counter has 64 bits of millijoules, and so never wraps.
  [[nodiscard]] double joules() const;
  /// How long heat or power has held its clocks down, since the driver was loaded.
  [[nodiscard]] std::uint64_t throttled_nanoseconds() const;
  /// Of its multiprocessors, now.
  [[nodiscard]] double clock_hz() const;
  [[nodiscard]] double power_limit_w() const;
  [[nodiscard]] double temperature_c() const;
  /// Whether it has a process besides this one, which must have started it.
  [[nodiscard]] bool is_shared() const;

 private:
  template <class... Arguments>
  [[nodiscard]] int status_of(const char* name, Arguments... arguments) const;
  void check(const char* name, int status) const;
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const;
  [[nodiscard]] void* find(const char* symbol) const;

  std::shared_ptr<void> library_;
  std::shared_ptr<void> session_;  ///< It shuts the library down.
  void* card_ = nullptr;
};

}  // namespace puzzlebench::bench
