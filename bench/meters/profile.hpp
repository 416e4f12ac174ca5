#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace puzzlebench::bench {

/// What tells why a row is as fast as it is. The figures are for one call, and one that the machine
/// does not give is left out.
struct Profile {
  /// These two come from the solver's own model.
  std::optional<double> bytes_moved;
  std::optional<double> working_set_bytes;
  /// These two are of the processor or the GPU. The bandwidth is in bytes a second.
  std::optional<double> bandwidth;
  std::optional<double> cache_bytes;

  std::optional<double> instructions;
  std::optional<double> cycles;
  std::optional<double> cache_misses;
  std::optional<double> energy_j;
  std::optional<bool> throttled;
  /// Why figures are left out, as `COLUMNS: REASON`, with `separator` between.
  std::string not_measured;

  /// A GPU's state, as seen just after samples: its lowest clock and its highest temperature.
  std::optional<double> gpu_clock_hz = std::nullopt;
  std::optional<double> gpu_power_limit_w = std::nullopt;
  std::optional<double> gpu_temperature_c = std::nullopt;
  std::optional<bool> gpu_shared = std::nullopt;  ///< Whether another process was on it.
  /// These two are a device's, as `device::Times` counts them.
  std::optional<double> launches = std::nullopt;
  std::optional<double> host_waits = std::nullopt;

  static constexpr char separator = '|';

  void explain(std::string_view columns, std::string_view reason) {
    if (!not_measured.empty()) not_measured += separator;
    not_measured.append(columns).append(": ").append(reason);
  }

  [[nodiscard]] std::optional<double> bandwidth_share(double seconds) const {
    if (!bytes_moved || !bandwidth) return std::nullopt;
    return *bytes_moved / seconds / *bandwidth;
  }

  /// If so, its traffic need not reach the memory, and may pass the bandwidth.
  [[nodiscard]] std::optional<bool> fits_in_cache() const {
    if (!working_set_bytes || !cache_bytes) return std::nullopt;
    return *working_set_bytes <= *cache_bytes;
  }
};

/// A meter is absent, or cannot be trusted. The message says why.
struct MeterError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace puzzlebench::bench
