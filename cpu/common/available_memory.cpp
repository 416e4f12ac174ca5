#include "cpu/common/available_memory.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>
#include <string>

#include <sys/resource.h>

#include "cpu/common/strings.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The limit, less what the group's processes hold. Its cached files can be dropped.
std::uint64_t room_in(const std::filesystem::path& group, const char* limit_file,
                      std::string_view held_key) {
  const auto limit = kernel_figure(group / limit_file);
  if (!limit) return unlimited;
  return *limit - std::min(*limit, kernel_figure(group / "memory.stat", held_key).value_or(0));
}

std::uint64_t room_in_control_groups() {
  const std::filesystem::path root = "/sys/fs/cgroup";
  std::uint64_t room = std::min(room_in(root / "memory", "memory.limit_in_bytes", "total_rss "),
                                room_in(root, "memory.max", "anon "));
  std::ifstream groups("/proc/self/cgroup");
  constexpr std::string_view unified = "0::/";
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with(unified)) continue;
    std::filesystem::path group = root;
    for (const auto& part : std::filesystem::path(line.substr(unified.size()))) {
      group /= part;
      room = std::min(room, room_in(group, "memory.max", "anon "));
    }
  }
  return room;
}

}  // namespace

std::optional<std::uint64_t> kernel_figure(const std::filesystem::path& file,
                                           std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    const std::string_view rest = trim(std::string_view(line).substr(key.size()));
    std::uint64_t figure = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), figure).ec != std::errc{}) break;
    return rest.ends_with("kB") ? figure * 1024 : figure;
  }
  return std::nullopt;
}

std::uint64_t available_memory() {
  rlimit address_space{.rlim_cur = RLIM_INFINITY, .rlim_max = RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min({kernel_figure("/proc/meminfo", "MemAvailable:").value_or(unlimited),
                   room_in_control_groups(), std::uint64_t{address_space.rlim_cur}});
}

}  // namespace puzzlebench
