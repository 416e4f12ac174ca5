#include "bench/run/machine.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <numeric>
#include <sstream>
#include <string_view>

#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "bench/build_info.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/instruction_set.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {
namespace {

std::string processor_fact(std::string_view key) {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos || trim(line.substr(0, colon)) != key) continue;
    return std::string(trim(line.substr(colon + 1)));
  }
  return "";
}

double own_cpu_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

}  // namespace

std::string utc_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

Machine this_machine() {
  utsname system{};
  uname(&system);
  const std::string model = processor_fact("model name");
  return {.cpu_model = model.empty() ? std::string(system.machine) : model,
          .cores = hardware_threads(),
          .mhz = std::strtod(processor_fact("cpu MHz").c_str(), nullptr),
          .memory_bytes = kernel_figure("/proc/meminfo", "MemTotal:").value_or(0),
          .instruction_set = instruction_set_names[best_instruction_set()],
          .system = join({system.sysname, system.release, system.machine}, " "),
          .version = build_info::version,
          .commit = build_info::commit,
          .compiler = build_info::compiler,
          .build_type = build_info::type,
          .flags = build_info::flags,
          .started_at = utc_now()};
}

bool is_release_build() {
#if defined(NDEBUG) && defined(__OPTIMIZE__)
  return std::string_view(build_info::flags).find("-fsanitize") == std::string_view::npos;
#else
  return false;
#endif
}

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
