#include "bench/process/offspring.hpp"

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cpu/common/available_memory.hpp"
#include "cpu/common/control.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::vector<pid_t> offspring() {
  std::multimap<pid_t, pid_t> children;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const auto process = to_integer(entry.path().filename().native());
    if (!process) continue;
    std::string facts;
    std::getline(std::ifstream(entry.path() / "stat"), facts, '\0');
    std::istringstream after_name(facts.substr(facts.rfind(')') + 1));
    char state = 'Z';
    pid_t parent = 0;
    if (after_name >> state >> parent && state != 'Z')
      children.emplace(parent, static_cast<pid_t>(*process));
  }
  std::vector<pid_t> found{getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (auto child = children.find(found[i]); child != children.end();
         child = children.find(found[i])) {
      found.push_back(child->second);
      children.erase(child);
    }
  }
  found.erase(found.begin());
  return found;
}

std::uint64_t memory_of(const std::vector<pid_t>& processes) {
  // Splitting the pages means walking them, which one process alone can do without.
  if (processes.size() == 1)
    return kernel_figure(fmt::format("/proc/{}/status", processes[0]), "VmRSS:").value_or(0);
  std::uint64_t bytes = 0;
  for (const pid_t process : processes)
    bytes += kernel_figure(fmt::format("/proc/{}/smaps_rollup", process), "Pss:").value_or(0);
  return bytes;
}

void end_offspring() {
  constexpr double patience_s = 10;  // A process of another user cannot be killed.
  for (const auto start = Clock::now(); seconds_since(start) < patience_s;) {
    const pid_t reaped = waitpid(-1, nullptr, WNOHANG);
    if (reaped < 0 && errno == ECHILD) return;
    if (reaped > 0) continue;
    for (const pid_t process : offspring()) kill(process, SIGKILL);
  }
}

}  // namespace puzzlebench::bench
