#pragma once

#include <memory>
#include <string>

namespace puzzlebench::bench {

/// A card, as NVIDIA's management library sees it. That comes with the driver, so it is loaded at
/// run time. None of these calls needs any privilege. They throw MeterError.
class Nvml {
 public:
  /// A card may update its energy as seldom as ten times a second.
  static constexpr double least_window_s = 1;

  /// NVML numbers the cards in another order than CUDA does, so it is given a place on the bus.
  explicit Nvml(const std::string& bus_id, const std::string& library = "libnvidia-ml.so.1");
  Nvml(const Nvml&) = delete;
  Nvml(Nvml&&) = delete;
  Nvml& operator=(const Nvml&) = delete;
  Nvml& operator=(Nvml&&) = delete;
  ~Nvml() = default;

  /// Since the driver was loaded. The counter has 64 bits of millijoules, and so never wraps.
  [[nodiscard]] double joules() const;
  /// Whether its clocks are being held down now, for heat or for power.
  [[nodiscard]] bool is_throttled() const;

 private:
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const;

  std::shared_ptr<void> library_;
  std::shared_ptr<void> session_;  ///< It shuts the library down.
  void* card_ = nullptr;
};

}  // namespace puzzlebench::bench
