#include "bench/meters/meters.hpp"

#include <algorithm>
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

void Meters::add_energy(const std::function<double()>& joules, double least_window_s) {
  const auto at_start = std::make_shared<double>(joules());
  const auto stop = [=] {
    const double used = joules() - *at_start;
    if (used <= 0) throw MeterError("the counter did not advance");
    return used;
  };
  meters_.push_back(
      {"energy_j", &Profile::energy_j, least_window_s, [=] { *at_start = joules(); }, stop});
}

void Meters::watch(const std::optional<device::Gpu>& gpu) {
  if (!gpu) {
    attempt("throttled", [&] { first_throttle_events_ = throttle_events(sysfs_folder()); });
    if (!is_profiled_) return;
    attempt("energy_j", [&] {
      Rapl& rapl = rapl_.emplace(sysfs_folder());
      add_energy([&rapl] { return rapl.joules(); }, Rapl::least_window_s);
    });
    return;
  }
  try {
    if (gpu->is_simulator()) throw MeterError("a simulator is no card");
    const Nvml& card = nvml_.emplace(gpu->bus_id);
    if (is_profiled_)
      attempt("energy_j",
              [&] { add_energy([&card] { return card.joules(); }, Nvml::least_window_s); });
  } catch (const MeterError& error) {
    reasons_["energy_j"] = reasons_["throttled"] = error.what();
  }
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

void Meters::look_for_throttling() {
  if (!nvml_ || profile_.throttled == true) return;
  const Nvml& card = *nvml_;
  attempt("throttled", [&] { profile_.throttled = card.is_throttled(); });
}

Profile Meters::finish() {
  if (const auto before = first_throttle_events_) {
    attempt("throttled", [&] { profile_.throttled = throttle_events(sysfs_folder()) != before; });
  }
  if (profile_.throttled) reasons_.erase("throttled");
  std::map<std::string, std::vector<std::string>> columns_by_reason;
  for (const auto& [column, reason] : reasons_) columns_by_reason[reason].push_back(column);
  Profile profile = profile_;
  for (const auto& [reason, columns] : columns_by_reason) profile.explain(join(columns), reason);
  return profile;
}

}  // namespace puzzlebench::bench
