#include "bench/meters/nvml.hpp"

#include <array>

#include <dlfcn.h>
#include <fmt/format.h>

#include "bench/meters/profile.hpp"

namespace puzzlebench::bench {

void* Nvml::find(const char* symbol) const {
  void* const address = dlsym(library_.get(), symbol);
  if (address == nullptr) throw MeterError(fmt::format("this driver's NVML lacks {}", symbol));
  return address;
}

/// Each of NVML's functions returns 0, or the number of an error.
template <class... Arguments>
int Nvml::status_of(const char* name, Arguments... arguments) const {
  return reinterpret_cast<int (*)(Arguments...)>(find(name))(arguments...);
}

void Nvml::check(const char* name, int status) const {
  if (status == 0) return;
  const auto error_string = reinterpret_cast<const char* (*)(int)>(find("nvmlErrorString"));
  throw MeterError(fmt::format("{} answered: {}", name, error_string(status)));
}

template <class... Arguments>
void Nvml::call(const char* name, Arguments... arguments) const {
  check(name, status_of(name, arguments...));
}

Nvml::Nvml(const std::string& bus_id, const std::string& library) {
  if (bus_id.empty()) throw MeterError("the back end did not say where its GPU is on the bus");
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

std::uint64_t Nvml::throttled_nanoseconds() const {
  /// The layout of nvmlFieldValue_t.
  struct Field {
    unsigned id = 0;
    unsigned scope = 0;
    long long timestamp = 0;
    long long latency = 0;
    int type = 0;
    int status = 0;
    unsigned long long value = 0;
  };
  constexpr unsigned power_violation = 74;
  constexpr unsigned thermal_violation = 75;
  constexpr const char* name = "nvmlDeviceGetFieldValues";
  std::array<Field, 2> fields{{{power_violation}, {thermal_violation}}};
  call(name, card_, static_cast<int>(fields.size()), static_cast<void*>(fields.data()));
  for (const Field& field : fields) check(name, field.status);
  return fields[0].value + fields[1].value;
}

double Nvml::clock_hz() const {
  constexpr int of_multiprocessors = 1;
  unsigned megahertz = 0;
  call("nvmlDeviceGetClockInfo", card_, of_multiprocessors, &megahertz);
  return megahertz * 1e6;
}

double Nvml::power_limit_w() const {
  unsigned milliwatts = 0;
  call("nvmlDeviceGetEnforcedPowerLimit", card_, &milliwatts);
  return milliwatts / 1000.0;
}

double Nvml::temperature_c() const {
  constexpr int of_the_die = 0;
  unsigned degrees = 0;
  call("nvmlDeviceGetTemperature", card_, of_the_die, &degrees);
  return degrees;
}

/// It goes by the count, since in a container NVML's process numbers are not this system's.
bool Nvml::is_shared() const {
  const auto count_by = [&](const char* name) {
    constexpr int insufficient_size = 7;  // Given no room, it says how much it needs.
    unsigned count = 0;
    const int status = status_of(name, card_, &count, static_cast<void*>(nullptr));
    if (status != insufficient_size) check(name, status);
    return count;
  };
  const unsigned computing = count_by("nvmlDeviceGetComputeRunningProcesses_v3");
  if (computing == 0) throw MeterError("NVML does not show this container's processes");
  return computing > 1 || count_by("nvmlDeviceGetGraphicsRunningProcesses_v3") > 0;
}

}  // namespace puzzlebench::bench
