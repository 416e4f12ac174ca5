// Stands in for NVIDIA's management library. It has three cards, on buses 1 to 3: one that is cool
// and has only the caller on it, one that is too hot and is shared, and one that is too old to
// measure its energy and does not show its processes.
#include <array>
#include <span>
#include <string_view>

namespace {

struct Card {
  std::string_view bus_id;
  unsigned degrees;
  unsigned processes;
  bool has_energy;
  unsigned long long millijoules = 1ULL << 40U;
  unsigned long long thermal_violation = 5'000'000;  ///< From before the caller's time.
  unsigned megahertz = 1980;
};

struct Field {
  unsigned id;
  unsigned scope;
  std::array<long long, 2> times;
  int type;
  int status;
  unsigned long long value;
};

constexpr int not_supported = 3;
constexpr int not_found = 6;
constexpr int insufficient_size = 7;

Card& card_at(void* handle) { return *static_cast<Card*>(handle); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's.
extern "C" {

int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }
const char* nvmlErrorString(int error) {
  return error == not_found ? "Not Found" : "Not Supported";
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* bus_id, void** handle) {
  static std::array cards{Card{"1", 40, 1, true}, Card{"2", 90, 2, true}, Card{"3", 40, 0, false}};
  for (Card& card : cards) {
    if (card.bus_id != bus_id) continue;
    *handle = &card;
    return 0;
  }
  return not_found;
}

int nvmlDeviceGetTotalEnergyConsumption(void* handle, unsigned long long* millijoules) {
  *millijoules = card_at(handle).millijoules += 6000;
  return card_at(handle).has_energy ? 0 : not_supported;
}

int nvmlDeviceGetFieldValues(void* handle, int count, void* fields) {
  Card& card = card_at(handle);
  if (card.degrees > 85) card.thermal_violation += 1000;
  for (Field& field : std::span(static_cast<Field*>(fields), count)) {
    field.status = field.id == 74 || field.id == 75 ? 0 : not_supported;
    field.value = field.id == 75 ? card.thermal_violation : 0;
  }
  return 0;
}

int nvmlDeviceGetClockInfo(void* handle, int clock, unsigned* megahertz) {
  *megahertz = card_at(handle).megahertz;
  return clock == 1 ? 0 : not_supported;
}

int nvmlDeviceGetEnforcedPowerLimit(void* /*handle*/, unsigned* milliwatts) {
  *milliwatts = 700'000;
  return 0;
}

int nvmlDeviceGetTemperature(void* handle, int /*sensor*/, unsigned* degrees) {
  *degrees = card_at(handle).degrees;
  return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* handle, unsigned* count, void* /*processes*/) {
  *count = card_at(handle).processes;
  return *count == 0 ? 0 : insufficient_size;
}

int nvmlDeviceGetGraphicsRunningProcesses_v3(void* /*handle*/, unsigned* count,
                                             void* /*processes*/) {
  *count = 0;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
