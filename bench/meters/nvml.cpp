#include "bench/meters/nvml.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "bench/meters/profile.hpp"

namespace puzzlebench::bench {

/// Each of NVML's functions returns 0, or the number of an error.
template <class... Arguments>
void Nvml::call(const char* name, Arguments... arguments) const {
  const auto find = [&](const char* symbol) {
    void* const address = dlsym(library_.get(), symbol);
    if (address == nullptr) throw MeterError(fmt::format("this driver's NVML lacks {}", symbol));
    return address;
  };
  const int status = reinterpret_cast<int (*)(Arguments...)>(find(name))(arguments...);
  if (status == 0) return;
  const auto error_string = reinterpret_cast<const char* (*)(int)>(find("nvmlErrorString"));
  throw MeterError(fmt::format("{} answered: {}", name, error_string(status)));
}

Nvml::Nvml(const std::string& bus_id, const std::string& library) {
  if (bus_id.empty()) throw MeterError("the back end did not say where its card is on the bus");
  void* const loaded = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (loaded == nullptr) throw MeterError(library + " could not be loaded");
  library_.reset(loaded, dlclose);
  call("nvmlInit_v2");
  session_.reset(dlsym(loaded, "nvmlShutdown"), [](void* shut_down) {
    if (shut_down != nullptr) reinterpret_cast<int (*)()>(shut_down)();
  });
  call("nvmlDeviceGetHandleByPciBusId_v2", bus_id.c_str(), &card_);
}

double Nvml::joules() const {
  unsigned long long millijoules = 0;
  call("nvmlDeviceGetTotalEnergyConsumption", card_, &millijoules);
  return static_cast<double>(millijoules) / 1000;
}

bool Nvml::is_throttled() const {
  // The other reasons are that the card is idle, or that someone has chosen its clocks.
  constexpr unsigned long long power_cap = 0x4;
  constexpr unsigned long long hardware_slowdown = 0x8;
  constexpr unsigned long long thermal_slowdowns = 0x20 | 0x40;
  constexpr unsigned long long power_brake = 0x80;
  // Newer drivers have renamed it, and mean to drop the old name.
  const char* name = "nvmlDeviceGetCurrentClocksEventReasons";
  if (dlsym(library_.get(), name) == nullptr) name = "nvmlDeviceGetCurrentClocksThrottleReasons";
  unsigned long long reasons = 0;
  call(name, card_, &reasons);
  return (reasons & (power_cap | hardware_slowdown | thermal_slowdowns | power_brake)) != 0;
}

}  // namespace puzzlebench::bench
