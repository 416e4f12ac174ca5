#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/brainvita/frontier_task.hpp"
#include "kernels/device/workspace.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

using Keys = DeviceSpan<std::uint64_t>;
using HostKeys = std::span<const std::uint64_t>;

/// Positions in no order, each once. Those that the device has no room for are on the host.
struct Level {
  std::size_t begin = 0;     ///< Where it starts in the store.
  std::size_t resident = 0;  ///< How many are there.
  std::vector<std::uint64_t> spilled;

  [[nodiscard]] std::size_t size() const { return resident + spilled.size(); }
  /// Where the next level may start.
  [[nodiscard]] std::size_t end() const { return begin + resident; }
};

/// A stack of levels in device memory, which overflows to the host.
class LevelStore {
 public:
  /// A copy of this many keys is long enough to run at the full speed of the bus.
  static constexpr std::size_t most_staged = std::size_t{1} << 20U;

  /// It takes `capacity` keys of the pool, of which a few are for those that come from the host,
  /// and as many for those on their way there.
  LevelStore(Workspace& workspace, std::size_t capacity, const Call& call)
      : workspace_(workspace),
        call_(call),
        staging_(workspace.allocate<std::uint64_t>(std::min(capacity / 8, most_staged))),
        keys_(workspace.allocate<std::uint64_t>(capacity - staging_.size())) {}

  [[nodiscard]] Keys resident(const Level& level) const {
    return keys_.span().from(level.begin, level.resident);
  }

  /// Where a kernel may write more positions of the top level. It is never empty.
  [[nodiscard]] Keys room_above(const Level& level) const { return keys_.span().from(level.end()); }

  /// Adds to the top level the first `count` keys of the room above it.
  void extend(Level& level, std::size_t count) {
    const std::size_t staying = std::min(count, room_above(level).size() - staging_.size());
    level.resident += staying;
    spill(room_above(level).first(count - staying), level.spilled);
  }

  /// Moves the top level down to `begin`, over levels that are no longer needed. One that would
  /// overlap itself stays, which wastes less than its own size.
  void lower(Level& level, std::size_t begin) {
    if (begin + level.resident > level.begin) return;
    workspace_.copy(resident(level), keys_.span().from(begin));
    level.begin = begin;
  }

  /// Adds `keys` to the end of `host`.
  void spill(Keys keys, std::vector<std::uint64_t>& host) {
    if (const std::size_t size = host.size() + keys.size(); size > host.capacity()) {
      const std::size_t capacity = std::max(size, 2 * host.size());
      call_.before_spill(capacity * sizeof(std::uint64_t));
      host.reserve(capacity);
    }
    workspace_.download(keys, host);
  }

  /// Calls `visit` on pieces of a level in device memory, which together are all of it.
  template <class Visit>
  void for_each_piece(const Level& level, Visit visit) {
    if (level.resident > 0) visit(resident(level));
    for (HostKeys rest = level.spilled; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), staging_.size());
      visit(workspace_.upload(rest.first(count), staging_.span()));
      rest = rest.subspan(count);
    }
  }

 private:
  Workspace& workspace_;
  const Call& call_;
  Buffer<std::uint64_t> staging_;
  Buffer<std::uint64_t> keys_;
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
