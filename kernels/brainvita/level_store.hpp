#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/device/workspace.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

using Keys = DeviceSpan<std::uint64_t>;
using HostKeys = std::span<const std::uint64_t>;

/// Positions in ascending order, each once. They are all on the device or all on the host.
struct Level {
  std::size_t begin = 0;     ///< Where it starts in the store.
  std::size_t resident = 0;  ///< How many are there.
  std::vector<std::uint64_t> spilled;

  [[nodiscard]] std::size_t size() const { return resident + spilled.size(); }
  /// Where the next level may start.
  [[nodiscard]] std::size_t end() const { return begin + resident; }
};

/// A stack of levels in device memory. A level that does not fit goes to the host.
class LevelStore {
 public:
  LevelStore(Workspace& workspace, std::size_t capacity, const Call& call)
      : workspace_(workspace), call_(call), keys_(workspace.allocate<std::uint64_t>(capacity)) {}

  [[nodiscard]] Keys resident(const Level& level) const {
    return keys_.span().from(level.begin, level.resident);
  }

  /// Adds `keys` to the top level.
  void append(Level& level, Keys keys) {
    if (level.spilled.empty() && keys.size() <= keys_.size() - level.end()) {
      workspace_.copy(keys, keys_.span().from(level.end()));
      level.resident += keys.size();
      return;
    }
    spill(resident(level), level.spilled);
    level.resident = 0;
    spill(keys, level.spilled);
  }

  void spill(Keys keys, std::vector<std::uint64_t>& host) {
    if (const std::size_t size = host.size() + keys.size(); size > host.capacity()) {
      const std::size_t capacity = std::max(size, 2 * host.size());
      call_.before_spill(capacity * sizeof(std::uint64_t));
      host.reserve(capacity);
    }
    workspace_.download(keys, host);
  }

  /// Calls `visit` on consecutive pieces of a level that are no larger than `staging`, which holds
  /// them if they come from the host.
  template <class Visit>
  void for_each_piece(const Level& level, Keys staging, Visit visit) {
    for (std::size_t done = 0; done < level.resident; done += staging.size())
      visit(resident(level).from(done, staging.size()));
    for_each_piece(level.spilled, staging, visit);
  }

  template <class Visit>
  void for_each_piece(HostKeys keys, Keys staging, Visit visit) {
    while (!keys.empty()) {
      const std::size_t count = std::min(keys.size(), staging.size());
      visit(workspace_.upload(keys.first(count), staging));
      keys = keys.subspan(count);
    }
  }

 private:
  Workspace& workspace_;
  const Call& call_;
  Buffer<std::uint64_t> keys_;
};

/// Takes from sorted `runs` all their keys up to some bound: as many as can be without passing
/// `most`, or only the least key's copies if even those are more.
inline std::vector<std::uint64_t> take_lowest(std::vector<HostKeys>& runs, std::size_t most) {
  const auto count_up_to = [](HostKeys run, std::uint64_t bound) {
    return static_cast<std::size_t>(std::ranges::upper_bound(run, bound) - run.begin());
  };
  std::uint64_t low = UINT64_MAX;
  std::uint64_t high = 0;
  for (const HostKeys run : runs) {
    low = std::min(low, run.front());
    high = std::max(high, run.back());
  }
  while (low < high) {
    const std::uint64_t bound = high - ((high - low) / 2);
    std::size_t count = 0;
    for (const HostKeys run : runs) count += count_up_to(run, bound);
    if (count <= most) {
      low = bound;
    } else {
      high = bound - 1;
    }
  }
  std::vector<std::uint64_t> taken;
  for (HostKeys& run : runs) {
    const HostKeys part = run.first(count_up_to(run, low));
    taken.insert(taken.end(), part.begin(), part.end());
    run = run.subspan(part.size());
  }
  std::erase_if(runs, [](HostKeys run) { return run.empty(); });
  taken.resize(std::min(taken.size(), most));  // Any that it drops are copies.
  return taken;
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
