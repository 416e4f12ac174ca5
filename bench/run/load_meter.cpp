#include "bench/run/load_meter.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>
#include <sstream>
#include <string>

#include <sched.h>
#include <unistd.h>

#include "bench/process/cpu_time.hpp"

namespace puzzlebench::bench {
namespace {

double own_cpu_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return cpu_seconds_in(usage);
}

}  // namespace

double LoadMeter::others_cpu_seconds() {
  cpu_set_t ours;
  const bool all_are_ours = sched_getaffinity(0, sizeof(ours), &ours) != 0;
  double ticks = 0;
  std::ifstream lines("/proc/stat");
  std::string line;
  std::getline(lines, line);  // The sum over all cores.
  while (std::getline(lines, line) && line.starts_with("cpu")) {
    std::istringstream fields(line.substr(3));
    int core = 0;
    std::array<double, 8>
        by_state{};  // User, nice, system, idle, I/O wait, two for interrupts, stolen.
    fields >> core;
    for (double& figure : by_state) fields >> figure;
    by_state[3] = by_state[4] = 0;
    if (all_are_ours || CPU_ISSET(core, &ours))
      ticks += std::accumulate(by_state.begin(), by_state.end(), 0.0);
  }
  return (ticks / static_cast<double>(sysconf(_SC_CLK_TCK))) - own_cpu_seconds(RUSAGE_SELF) -
         own_cpu_seconds(RUSAGE_CHILDREN);
}

double LoadMeter::busy_cores() const {
  return std::max(0.0, (others_cpu_seconds() - cpu_seconds_at_start_) / seconds_since(start_));
}

}  // namespace puzzlebench::bench
