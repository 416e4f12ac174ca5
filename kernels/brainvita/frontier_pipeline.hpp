// Frontier expansion on a device. The children of a level go straight into a hash set, in canonical
// form, and the set's filled slots are packed to make the next level. The host waits once a level,
// to learn its size.
//
// Levels that do not fit the device spill to the host. A set that does not fit is made in parts,
// each by a pass over the whole level.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kernels/brainvita/position_set.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// A first guess at the different neighbours of positions that are not a whole level.
inline constexpr double neighbours_per_position = 6;

[[nodiscard]] inline double slots_per_position(const Call& call) {
  return 100 / static_cast<double>(call.tuning.load_percent);
}

/// How the pool is shared out, in keys.
struct FrontierRoom {
  /// For the counters, and for alignment.
  static constexpr std::size_t fixed_bytes = sizeof(FrontierCounters) + (6 * Pool::alignment);
  static constexpr std::size_t least_bytes = std::size_t{384} << 10U;
  static constexpr std::size_t most_slots = std::size_t{1} << 31U;

  /// The keys that the set and the levels are likely to need.
  struct Forecast {
    Forecast(const FrontierTask& task, double slots_per_position) {
      // A large board reaches about two fifths of the positions that parity allows, and its widest
      // level has a seventh of those. A search that stops early has most of them in its last level.
      const double reached = task.likely_positions * (task.counts_winning ? 0.44 : 1);
      set = reached * (task.counts_winning ? 0.14 : 0.25) * slots_per_position;
      levels = (reached * (task.counts_winning ? 1 : 1.25)) + (2 * LevelStore::most_staged);
    }

    [[nodiscard]] std::uint64_t bytes() const {
      return static_cast<std::uint64_t>(
          std::clamp((set + levels) * sizeof(std::uint64_t), 0x1p26, 0x1p60));
    }

    double set;
    double levels;
  };

  FrontierRoom(std::size_t bytes, const Forecast& forecast) {
    const std::size_t keys = (bytes - fixed_bytes) / sizeof(std::uint64_t);
    const double set_share = std::max(0.2, forecast.set / (forecast.set + forecast.levels));
    slots = std::min(static_cast<std::size_t>(static_cast<double>(keys) * set_share), most_slots);
    levels = keys - slots;
  }

  std::size_t slots;
  std::size_t levels;
  bool could_be_larger = false;  ///< Whether the device would have given more.
};

/// A set needs several parts, and a larger pool would be quicker even though it starts afresh.
struct PoolOutgrown : std::exception {};

template <class Expander>
class FrontierPipeline {
 public:
  FrontierPipeline(Workspace& workspace, const FrontierTask& task, const Call& call,
                   FrontierRoom room)
      : workspace_(workspace),
        task_(task),
        call_(call),
        pool_could_be_larger_(room.could_be_larger),
        expander_(workspace.upload(
            std::span<const Expander>(std::make_unique<Expander>(task.geometry).get(), 1))),
        counters_(workspace.allocate<FrontierCounters>(1)),
        slots_(workspace.allocate<std::uint64_t>(room.slots)),
        store_(workspace, room.levels, call) {}

  std::vector<LevelCounts> run() {
    std::vector<LevelCounts> counts{{1, 1, 0}};
    std::vector<Level> levels{{0, 0, {task_.start}}};
    for (double growth = 1; std::ssize(counts) <= task_.most_jumps;) {
      progress_ = static_cast<double>(counts.size() - 1) / task_.most_jumps;
      group(store_.resident(levels.back()));
      const auto parents = static_cast<double>(levels.back().size());
      Neighbours next = neighbours(levels.back(), /*forwards=*/true, parents * growth);
      if (next.jumps == 0) break;
      counts.push_back({next.jumps, next.level.size(), 0});
      growth = static_cast<double>(next.level.size()) / parents;
      if (!task_.counts_winning) {  // Only the backward pass needs earlier levels.
        levels.clear();
        store_.lower(next.level, 0);
      }
      levels.push_back(std::move(next.level));
    }
    if (task_.counts_winning) count_winning(levels, counts);
    return counts;
  }

  NeighbourBatch neighbours_of(HostKeys positions, bool forwards) {
    Neighbours found = neighbours({0, 0, {positions.begin(), positions.end()}}, forwards,
                                  static_cast<double>(positions.size()) * neighbours_per_position);
    store_.spill(store_.resident(found.level), found.level.spilled);
    return {std::move(found.level.spilled), found.jumps};
  }

 private:
  static constexpr std::size_t least_slots = 4096;

  struct Neighbours {
    Level level;
    std::uint64_t jumps = 0;  ///< Their number with repeats.
  };

  /// Inserting is bound by the memory's rate of random reads. Parents that agree in their highest
  /// cells have many children in common, so side by side they find those slots in the cache.
  /// A small level's set is there anyway. The sort works in the set's memory, which is idle.
  void group(Keys positions) {
    constexpr int grouped_cells = 16;
    if (positions.size() < workspace_.batch_size() ||
        (3 * positions.size() / 2) + least_slots > slots_.size())
      return;
    const Step step("group the level");
    const int cells = task_.geometry.cells;
    workspace_.sort(positions, std::max(0, cells - grouped_cells), cells, slots_.span());
  }

  /// The neighbours of `from`, the top level, as a new level above it. With `among`, only those
  /// that are in that level. If there are far more than `expected`, it starts again with a larger
  /// set.
  Neighbours neighbours(const Level& from, bool forwards, double expected,
                        const Level* among = nullptr) {
    auto slots = least_slots + static_cast<std::size_t>(expected * slots_per_position(call_));
    // A set that is a little fuller is quicker than one in two parts.
    if (slots - (slots / 4) < slots_.size()) slots = std::min(slots, slots_.size());
    for (;; slots *= 2) {
      if (auto found = neighbours_in_set_of(slots, from, forwards, among)) return std::move(*found);
    }
  }

  std::optional<Neighbours> neighbours_in_set_of(std::size_t slots, const Level& from,
                                                 bool forwards, const Level* among) {
    const std::size_t parts = (slots + slots_.size() - 1) / slots_.size();
    if (parts > 1 && pool_could_be_larger_ && slots_.size() < FrontierRoom::most_slots)
      throw PoolOutgrown();
    const Keys room = slots_.span().first(slots / parts);
    Neighbours found{{from.end(), 0, {}}, 0};
    for (std::size_t part = 0; part < parts; ++part) {
      const SetPart set{room, part * room.size(), parts * room.size()};
      fill(set, from, forwards);
      if (among == nullptr) {
        keep(set.slots, IsFilled{}, found.level);
      } else {
        store_.for_each_piece(*among, [&](Keys piece) { keep(piece, IsInSet{set}, found.level); });
      }
      if (report_.has_overflowed != 0) return std::nullopt;
    }
    found.jumps = std::reduce(std::begin(report_.jumps), std::end(report_.jumps));
    return found;
  }

  void fill(const SetPart& set, const Level& from, bool forwards) {
    const Step step("insert neighbours");
    workspace_.clear(set.slots);
    workspace_.clear(counters_.span());
    report_ = {};
    const std::size_t batch = 4 * workspace_.batch_size();
    store_.for_each_piece(from, [&](Keys piece) {
      for (std::size_t done = 0; done < piece.size(); done += batch) {
        // Launches only queue, so without a wait the deadline would be checked before any work.
        if (done > 0) workspace_.synchronise();
        call_.checkpoint(progress_);
        const Keys positions = piece.from(done, batch);
        workspace_.launch_warps(warps_for(positions.size()),
                                InsertNeighbours<Expander>{expander_.span(), positions, set,
                                                           counters_.span(), forwards});
      }
    });
  }

  /// Adds the keys that `is_kept` accepts to the top level, and brings `report_` up to date.
  template <class IsKept>
  void keep(Keys keys, IsKept is_kept, Level& level) {
    const Step step("pack the level");
    constexpr std::size_t rows = KeepKeys<IsKept>::rows;
    while (!keys.empty() && report_.has_overflowed == 0) {
      call_.checkpoint(progress_);
      const Keys room = store_.room_above(level);
      const Keys piece = keys.from(0, room.size());
      workspace_.launch_warps(
          warps_for((piece.size() + rows - 1) / rows),
          KeepKeys<IsKept>{piece, is_kept, room, report_.kept, counters_.span()});
      const std::uint64_t before = report_.kept;
      report_ = workspace_.read(counters_.span(), 0);
      store_.extend(level, report_.kept - before);
      keys = keys.from(piece.size());
    }
  }

  /// Works back from the won positions. Winning positions are few, so it is they that are expanded.
  void count_winning(std::vector<Level>& levels, std::vector<LevelCounts>& counts) {
    const Step step("count the winning");
    const int jumps = popcount(task_.start) - task_.pegs_at_end;
    if (jumps < 0 || jumps >= std::ssize(levels)) return;
    levels.resize(jumps + 1);
    Level winning = std::move(levels.back());
    store_.spill(store_.resident(winning), winning.spilled);
    winning.resident = 0;
    std::erase_if(winning.spilled,
                  [&](std::uint64_t pegs) { return (pegs & ~task_.finishes) != 0; });
    for (levels.pop_back(); winning.size() > 0; levels.pop_back()) {
      counts[levels.size()].winning = winning.size();
      if (levels.empty()) return;
      const double expected = static_cast<double>(winning.size()) * neighbours_per_position;
      winning = neighbours(winning, /*forwards=*/false, expected, &levels.back()).level;
      store_.lower(winning, levels.back().begin);
    }
  }

  Workspace& workspace_;
  const FrontierTask& task_;
  const Call& call_;
  bool pool_could_be_larger_;
  Buffer<Expander> expander_;
  Buffer<FrontierCounters> counters_;
  Buffer<std::uint64_t> slots_;
  LevelStore store_;
  FrontierCounters report_{};  ///< The counters as they were last read.
  double progress_ = 0;
};

/// Returns `use(pipeline)`.
template <class Use>
auto with_frontier(Workspace& workspace, const FrontierTask& task, const Call& call, Use use) {
  const Step whole("frontier");
  const FrontierRoom::Forecast forecast(task, slots_per_position(call));
  return brainvita::detail::with_expander_type(task.geometry, [&](auto type) {
    using Expander = typename decltype(type)::type;
    for (std::uint64_t wanted = forecast.bytes();; wanted *= 4) {
      const std::size_t bytes = workspace.reserve(sizeof(Expander) + FrontierRoom::least_bytes,
                                                  wanted, call.memory_limit);
      FrontierRoom room(bytes - sizeof(Expander), forecast);
      room.could_be_larger = bytes == wanted;
      try {
        FrontierPipeline<Expander> pipeline(workspace, task, call, room);
        return use(pipeline);
      } catch (const PoolOutgrown&) {  // NOLINT(bugprone-empty-catch): the loop asks for more.
      }
    }
  });
}

inline std::vector<LevelCounts> run_pipeline(Workspace& workspace, const FrontierTask& task,
                                             const Call& call) {
  return with_frontier(workspace, task, call, [](auto& pipeline) { return pipeline.run(); });
}

inline NeighbourBatch run_pipeline(Workspace& workspace, const NeighboursTask& step,
                                   const Call& call) {
  FrontierTask task;
  task.geometry = step.geometry;
  task.likely_positions = static_cast<double>(step.positions.size()) * 4 * neighbours_per_position;
  return with_frontier(workspace, task, call, [&](auto& pipeline) {
    return pipeline.neighbours_of(step.positions, step.forwards);
  });
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
