// Frontier expansion on a device. For each level: count every position's children, scan the counts,
// write the children in canonical form, sort them, and drop repeats.
//
// If the children do not fit at once, each roomful is sorted and goes to the host as a run. The
// runs then come back a range of keys at a time, to be sorted together.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/brainvita/level_store.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// It writes one count more than there are positions, so that the scan ends with the total.
template <class Expander>
struct CountNeighbours {
  DeviceSpan<Expander> expander;
  Keys positions;
  Keys counts;
  bool forwards;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    counts[i] = i < positions.size() ? expander[0].count(positions[i], forwards) : 0;
  }
};

template <class Expander>
struct WriteNeighbours {
  DeviceSpan<Expander> expander;
  Keys positions;
  Keys offsets;
  Keys neighbours;
  bool forwards;

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    std::size_t next = offsets[i] - offsets[0];
    expander[0].expand(positions[i], forwards,
                       [&](std::uint64_t neighbour) { neighbours[next++] = neighbour; });
  }
};

struct IsFirstOfItsValue {
  Keys sorted;

  PUZZLEBENCH_DEVICE bool operator()(std::uint32_t i) const {
    return i == 0 || sorted[i] != sorted[i - 1];
  }
};

struct IsMember {
  Keys candidates;
  Keys sorted;

  PUZZLEBENCH_DEVICE bool operator()(std::uint32_t i) const {
    const std::uint64_t key = candidates[i];
    const std::size_t place =
        count_leading(sorted.size(), [&](std::size_t k) { return sorted[k] < key; });
    return place < sorted.size() && sorted[place] == key;
  }
};

/// How the pool is shared out, in keys.
struct FrontierRoom {
  /// For alignment, and for what Thrust and CUB need however few the keys.
  static constexpr std::size_t fixed_bytes = std::size_t{256} << 10U;
  static constexpr std::size_t least_bytes = fixed_bytes + (std::size_t{128} << 10U);

  /// Of ten parts, the neighbours take two, sorting them three, their parents one and the levels
  /// four.
  explicit FrontierRoom(std::size_t bytes)
      : neighbours(std::min((bytes - fixed_bytes) / sizeof(std::uint64_t) / 5, most_sorted)),
        parents(neighbours / 4),
        levels(((bytes - fixed_bytes) / sizeof(std::uint64_t)) - (3 * neighbours)) {}

  /// A wide level's neighbours are up to twice as many as all the positions.
  static std::uint64_t wanted_for(double positions) {
    constexpr double bytes_per_position = 80;
    return static_cast<std::uint64_t>(std::clamp(positions * bytes_per_position, 0x1p26, 0x1p62));
  }

  static constexpr std::size_t most_sorted = std::size_t{1} << 30U;

  std::size_t neighbours;
  std::size_t parents;
  std::size_t levels;
};

template <class Expander>
class FrontierPipeline {
 public:
  FrontierPipeline(Workspace& workspace, const FrontierTask& task, const Call& call,
                   FrontierRoom room)
      : workspace_(workspace),
        task_(task),
        call_(call),
        expander_(workspace.upload(
            std::span<const Expander>(std::make_unique<Expander>(task.geometry).get(), 1))),
        staging_(workspace.allocate<std::uint64_t>(room.parents)),
        offsets_(workspace.allocate<std::uint64_t>(room.parents + 1)),
        neighbours_(workspace.allocate<std::uint64_t>(room.neighbours)),
        store_(workspace, room.levels, call) {}

  std::vector<LevelCounts> run() {
    std::vector<LevelCounts> counts{{1, 1, 0}};
    std::vector<Level> levels(1);
    levels[0].spilled = {task_.start};
    for (int jumps = 0; jumps < task_.most_jumps; ++jumps) {
      progress_ = static_cast<double>(jumps) / task_.most_jumps;
      const std::uint64_t total = list_neighbours(levels.back(), /*forwards=*/true);
      if (total == 0) break;
      if (!task_.counts_winning) levels.clear();  // Only the backward pass needs earlier levels.
      levels.push_back(keep_neighbours(levels.empty() ? 0 : levels.back().end()));
      counts.push_back({total, levels.back().size(), 0});
    }
    if (task_.counts_winning) count_winning(levels, counts);
    return counts;
  }

  NeighbourBatch neighbours_of(HostKeys positions, bool forwards) {
    NeighbourBatch batch;
    batch.jumps = list_neighbours({0, 0, {positions.begin(), positions.end()}}, forwards);
    spill_run();
    for (const std::vector<std::uint64_t>& run : runs_)
      batch.positions.insert(batch.positions.end(), run.begin(), run.end());
    return batch;
  }

 private:
  /// Adds the neighbours of a level to `neighbours_` and `runs_`, and returns their number.
  std::uint64_t list_neighbours(const Level& level, bool forwards) {
    std::uint64_t total = 0;
    store_.for_each_piece(level, staging_.span(), [&](Keys positions) {
      const Keys offsets = offsets_.span().first(positions.size() + 1);
      workspace_.launch(offsets.size(),
                        CountNeighbours<Expander>{expander_.span(), positions, offsets, forwards});
      workspace_.scan(offsets);
      total += write_neighbours(positions, offsets, forwards);
    });
    return total;
  }

  /// Halves the positions until their neighbours fit.
  std::uint64_t write_neighbours(Keys positions, Keys offsets, bool forwards,
                                 std::uint64_t first_offset = 0) {
    call_.checkpoint(progress_);
    const std::uint64_t count = workspace_.read(offsets, positions.size()) - first_offset;
    if (count > neighbours_.size()) {
      const std::size_t half = positions.size() / 2;
      const std::uint64_t lower =
          write_neighbours(positions.first(half), offsets, forwards, first_offset);
      write_neighbours(positions.from(half), offsets.from(half), forwards, first_offset + lower);
      return count;
    }
    if (count > neighbours_.size() - listed_) spill_run();
    workspace_.launch(positions.size(),
                      WriteNeighbours<Expander>{expander_.span(), positions, offsets,
                                                neighbours_.span().from(listed_, count), forwards});
    listed_ += count;
    return count;
  }

  /// Keys of one level have as many pegs, so the other bits decide bit 0. Leaving it out saves the
  /// English board's 33 bits a fifth pass of the sort.
  Buffer<std::uint64_t> sorted_without_repeats(Keys keys) {
    workspace_.sort(keys, 1, task_.geometry.cells);
    return workspace_.select(keys, IsFirstOfItsValue{keys});
  }

  Buffer<std::uint64_t> take_listed() {
    return sorted_without_repeats(neighbours_.span().first(std::exchange(listed_, 0)));
  }

  void spill_run() {
    if (listed_ > 0) store_.spill(take_listed().span(), runs_.emplace_back());
  }

  /// Makes a level of all that has been listed. Whatever the store held from `begin` on is lost.
  Level keep_neighbours(std::size_t begin) {
    Level level{begin, 0, {}};
    if (runs_.empty()) {
      store_.append(level, take_listed().span());
      return level;
    }
    spill_run();
    for (std::vector<HostKeys> rest(runs_.begin(), runs_.end()); !rest.empty();) {
      call_.checkpoint(progress_);
      const std::vector<std::uint64_t> lowest = take_lowest(rest, neighbours_.size());
      const Keys keys = workspace_.upload(HostKeys(lowest), neighbours_.span());
      store_.append(level, sorted_without_repeats(keys).span());
    }
    runs_.clear();
    return level;
  }

  /// The candidates that are in `level`. They go on top of the candidates in the store.
  Level members(const Level& candidates, const Level& level) {
    Level found{candidates.end(), 0, {}};
    store_.for_each_piece(candidates, staging_.span(), [&](Keys piece) {
      const auto look_in = [&](Keys sorted) {
        call_.checkpoint(progress_);
        store_.append(found, workspace_.select(piece, IsMember{piece, sorted}).span());
      };
      if (level.spilled.empty()) {
        look_in(store_.resident(level));
        return;
      }
      const std::vector<std::uint64_t>& keys = level.spilled;
      const HostKeys in_range(
          std::ranges::lower_bound(keys, workspace_.read(piece, 0)),
          std::ranges::upper_bound(keys, workspace_.read(piece, piece.size() - 1)));
      store_.for_each_piece(in_range, neighbours_.span(), look_in);
    });
    return found;
  }

  /// Works back from the won positions. Winning positions are few, so it is they that are expanded.
  void count_winning(std::vector<Level>& levels, std::vector<LevelCounts>& counts) {
    Level candidates{levels.back().end(), 0, {}};
    for (const int cell : SetBits(task_.finishes)) candidates.spilled.push_back(bit(cell));
    while (candidates.size() > 0) {
      const Level winning = members(candidates, levels.back());
      levels.pop_back();
      counts[levels.size()].winning = winning.size();
      if (levels.empty()) return;
      list_neighbours(winning, /*forwards=*/false);
      candidates = keep_neighbours(levels.back().end());
    }
  }

  Workspace& workspace_;
  const FrontierTask& task_;
  const Call& call_;
  Buffer<Expander> expander_;
  Buffer<std::uint64_t> staging_;
  Buffer<std::uint64_t> offsets_;
  Buffer<std::uint64_t> neighbours_;
  LevelStore store_;
  std::size_t listed_ = 0;  ///< The part of `neighbours_` in use.
  std::vector<std::vector<std::uint64_t>> runs_;
  double progress_ = 0;
};

/// Returns `use(pipeline)`.
template <class Use>
auto with_frontier(Workspace& workspace, const FrontierTask& task, const Call& call, Use use) {
  return brainvita::detail::with_expander_type(task.geometry, [&](auto type) {
    using Expander = typename decltype(type)::type;
    const std::size_t bytes =
        workspace.reserve(sizeof(Expander) + FrontierRoom::least_bytes,
                          FrontierRoom::wanted_for(task.likely_positions), call.memory_limit);
    FrontierPipeline<Expander> pipeline(workspace, task, call,
                                        FrontierRoom(bytes - sizeof(Expander)));
    return use(pipeline);
  });
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
