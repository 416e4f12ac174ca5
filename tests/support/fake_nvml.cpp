// Stands in for NVIDIA's management library. It has three cards, on buses 1 to 3: one that is idle,
// one that is too hot, and one that is too old to measure its energy.
#include <array>
#include <string_view>

namespace {

struct Card {
  std::string_view bus_id;
  unsigned long long clock_reasons;
  bool has_energy;
  unsigned long long millijoules = 1ULL << 40U;
};

constexpr int not_supported = 3;
constexpr int not_found = 6;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's.
extern "C" {

int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }
const char* nvmlErrorString(int error) {
  return error == not_found ? "Not Found" : "Not Supported";
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* bus_id, void** handle) {
  static std::array cards{Card{"1", 0x1, true}, Card{"2", 0x20, true}, Card{"3", 0, false}};
  for (Card& card : cards) {
    if (card.bus_id != bus_id) continue;
    *handle = &card;
    return 0;
  }
  return not_found;
}

/// A card uses six joules between any two readings.
int nvmlDeviceGetTotalEnergyConsumption(void* handle, unsigned long long* millijoules) {
  Card& card = *static_cast<Card*>(handle);
  *millijoules = card.millijoules += 6000;
  return card.has_energy ? 0 : not_supported;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* handle, unsigned long long* reasons) {
  *reasons = static_cast<Card*>(handle)->clock_reasons;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
