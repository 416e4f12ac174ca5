#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/meters/energy_steps.hpp"
#include "bench/meters/nvml.hpp"
#include "bench/meters/perf_counter.hpp"
#include "bench/meters/processor.hpp"
#include "bench/meters/profile.hpp"
#include "cpu/common/control.hpp"
#include "kernels/device/context.hpp"

namespace puzzlebench::bench {

/// A worker's meters. One that fails costs only its own figure, and the profile says why.
class Meters {
 public:
  /// Unless `is_profiled`, it watches only for throttling. Threads that exist already go uncounted.
  Meters(Counted counted, bool is_profiled);

  /// Chooses whose energy and throttling to read: the GPU's, or with none the processor's.
  void watch(const std::optional<device::Gpu>& gpu);

  /// The shortest time over which every meter gives a good reading. It is 0 if there is no meter.
  [[nodiscard]] double least_window_s() const;

  /// These two go around some calls. Their readings replace any earlier ones.
  void start();
  void stop(std::uint64_t calls);
  /// Does that around `make_calls`, which returns how many it made, until the window is long
  /// enough.
  void repeat(const std::function<std::uint64_t()>& make_calls);

  /// Reads a GPU's clock, temperature and processes. It follows each sample, before the GPU has had
  /// time to idle, but does nothing if it has just looked.
  void look_at_gpu();

  [[nodiscard]] Profile finish();

 private:
  /// One column of the profile.
  struct Meter {
    std::string column;
    std::optional<double> Profile::* figure;
    double least_window_s;
    std::function<void()> start;
    std::function<double()> stop;
  };

  /// If `step` throws MeterError, that becomes the reason why `column` is empty.
  void attempt(const std::string& column, const std::function<void()>& step);
  void watch_processor();
  void watch_gpu(const Nvml& card);

  bool is_profiled_;
  std::vector<Meter> meters_;
  std::optional<Rapl> rapl_;
  std::optional<Nvml> nvml_;
  std::optional<EnergyWatch> gpu_energy_;
  /// Reads a count that grows while the clocks are held down. Null if there is none.
  std::function<std::uint64_t()> throttling_;
  std::uint64_t first_throttling_ = 0;
  std::optional<Clock::time_point> last_look_;
  std::map<std::string, std::string> reasons_;  ///< By column.
  Profile profile_;
};

}  // namespace puzzlebench::bench
