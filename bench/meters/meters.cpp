#include "bench/meters/meters.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <tuple>

#include <linux/perf_event.h>

#include "cpu/common/control.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {

Meters::Meters(Counted counted, bool is_profiled) : is_profiled_(is_profiled) {
  // Over this long, starting and stopping the counters adds next to nothing to them.
  constexpr double least_counting_s = 0.05;
  const auto add_counter = [&](const char* column, std::optional<double> Profile::* figure,
                               std::uint64_t event) {
    attempt(column, [&] {
      const auto counter = std::make_shared<PerfCounter>(PERF_TYPE_HARDWARE, event, counted);
      meters_.push_back({column, figure, least_counting_s, [counter] { counter->start(); },
                         [counter] { return static_cast<double>(counter->stop()); }});
    });
  };
  if (!is_profiled) return;
  add_counter("instructions", &Profile::instructions, PERF_COUNT_HW_INSTRUCTIONS);
  add_counter("cycles", &Profile::cycles, PERF_COUNT_HW_CPU_CYCLES);
  add_counter("cache_misses", &Profile::cache_misses, PERF_COUNT_HW_CACHE_MISSES);
}

void Meters::attempt(const std::string& column, const std::function<void()>& step) {
  try {
    step();
  } catch (const MeterError& error) {
    reasons_[column] = error.what();
  }
}

void Meters::watch(const std::optional<device::Gpu>& gpu) {
  try {
    if (gpu && gpu->is_simulator()) throw MeterError("a simulator is no GPU");
    gpu ? watch_gpu(nvml_.emplace(gpu->bus_id)) : watch_processor();
  } catch (const MeterError& error) {
    for (const char* column : {"energy_j", "throttled", "gpu_clock_hz", "gpu_power_limit_w",
                               "gpu_temperature_c", "gpu_shared"})
      reasons_[column] = error.what();
    return;
  }
  attempt("throttled", [&] { first_throttling_ = throttling_(); });
  if (reasons_.contains("throttled")) throttling_ = nullptr;
}

void Meters::watch_processor() {
  throttling_ = [] { return throttle_events(sysfs_folder()); };
  if (!is_profiled_) return;
  attempt("energy_j", [&] {
    Rapl& rapl = rapl_.emplace(sysfs_folder());
    const auto at_start = std::make_shared<double>(rapl.joules());
    const auto stop = [&rapl, at_start] {
      const double used = rapl.joules() - *at_start;
      if (used <= 0) throw MeterError("the counter did not advance");
      return used;
    };
    meters_.push_back({"energy_j", &Profile::energy_j, Rapl::least_window_s,
                       [&rapl, at_start] { *at_start = rapl.joules(); }, stop});
  });
}

void Meters::watch_gpu(const Nvml& card) {
  throttling_ = [&card] { return card.throttled_nanoseconds(); };
  attempt("gpu_power_limit_w", [&] { profile_.gpu_power_limit_w = card.power_limit_w(); });
  if (!is_profiled_) return;
  attempt("energy_j", [&] {
    std::ignore = card.joules();
    meters_.push_back({"energy_j", &Profile::energy_j, EnergyWatch::least_window_s,
                       [this, &card] { gpu_energy_.emplace([&card] { return card.joules(); }); },
                       [this] { return gpu_energy_ ? gpu_energy_->stop() : 0; }});
  });
}

double Meters::least_window_s() const {
  double longest = 0;
  for (const Meter& meter : meters_) longest = std::max(longest, meter.least_window_s);
  return longest;
}

// The counters start last and stop first, so that they do not count the reading of the energy.
void Meters::start() {
  for (const auto& meter : std::views::reverse(meters_)) {
    reasons_.erase(meter.column);
    attempt(meter.column, meter.start);
  }
}

void Meters::stop(std::uint64_t calls) {
  for (const Meter& meter : meters_) {
    std::optional<double>& figure = profile_.*meter.figure;
    figure.reset();
    if (reasons_.contains(meter.column)) continue;
    attempt(meter.column, [&] { figure = meter.stop() / static_cast<double>(calls); });
  }
}

void Meters::repeat(const std::function<std::uint64_t()>& make_calls) {
  const double window_s = least_window_s();
  std::uint64_t calls = 0;
  start();
  for (const auto began = Clock::now(); calls == 0 || seconds_since(began) < window_s;)
    calls += make_calls();
  stop(calls);
}

void Meters::look_at_gpu() {
  constexpr double between_looks_s = 0.1;
  if (!nvml_ || (last_look_ && seconds_since(*last_look_) < between_looks_s)) return;
  const Nvml& card = *nvml_;
  attempt("gpu_clock_hz", [&] {
    profile_.gpu_clock_hz = std::min(card.clock_hz(), profile_.gpu_clock_hz.value_or(HUGE_VAL));
  });
  attempt("gpu_temperature_c", [&] {
    profile_.gpu_temperature_c = std::max(profile_.gpu_temperature_c, {card.temperature_c()});
  });
  attempt("gpu_shared",
          [&] { profile_.gpu_shared = std::max(profile_.gpu_shared, {card.is_shared()}); });
  last_look_ = Clock::now();
}

Profile Meters::finish() {
  if (throttling_)
    attempt("throttled", [&] { profile_.throttled = throttling_() != first_throttling_; });
  std::map<std::string, std::vector<std::string>> columns_by_reason;
  for (const auto& [column, reason] : reasons_) columns_by_reason[reason].push_back(column);
  Profile profile = profile_;
  for (const auto& [reason, columns] : columns_by_reason) profile.explain(join(columns), reason);
  return profile;
}

}  // namespace puzzlebench::bench
