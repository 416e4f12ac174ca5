// The waves of one sweep that a rank has in memory. It holds its own shards of each, and copies of
// those pages of other ranks from which a jump leads to one of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "cpu/brainvita/core/team.hpp"
#include "cpu/brainvita/dense/bitmap.hpp"
#include "cpu/brainvita/dense/shard_map.hpp"
#include "cpu/brainvita/dense/sweep_plan.hpp"

namespace puzzlebench::brainvita::detail {

struct Wave {
  std::vector<std::vector<Run>> runs;    ///< By shard.
  PageBuffer own;                        ///< This rank's shards, one after another.
  std::vector<std::span<Block>> shards;  ///< Where they are. Those of other ranks are empty.
  PageBuffer copies;
  std::vector<Run> occupied;  ///< Of both.
  bool is_shown = false;
};

/// Every rank makes the same calls.
class Window {
 public:
  Window(const Plan& plan, const ShardMap& map, Direction direction, Team& team);

  /// The most that a wave takes on any rank.
  [[nodiscard]] std::uint64_t bytes_for(int weight) const { return bytes_[weight]; }
  [[nodiscard]] std::uint64_t bytes_held() const;
  [[nodiscard]] std::set<int> weights_held() const;

  /// Adds a wave whose blocks are all zero.
  Wave& open(int weight);
  /// Enters this rank's shards in the bitmap, once they are filled.
  void publish(int weight);
  /// Swaps copies of a published wave with the other ranks, and so waits for the slowest of them.
  void swap_copies(int weight);
  /// Makes the other waves look empty.
  void show_only(const std::set<int>& weights);
  /// Returns the memory of its own shards.
  PageBuffer close(int weight);

  /// Calls `work(shard)` in parallel for this rank's shards.
  void for_own_shards(const std::function<void(std::size_t)>& work) const;

  const SweepPlan sweep;
  Bitmap bitmap;

 private:
  [[nodiscard]] std::size_t owner_of(std::size_t shard) const {
    return shard * team_.size() / map_.count();
  }
  [[nodiscard]] bool owns(std::size_t shard) const { return owner_of(shard) == team_.rank(); }
  [[nodiscard]] std::size_t first_shard_of(std::size_t rank) const {
    return ((rank * map_.count()) + team_.size() - 1) / team_.size();
  }
  /// The runs of a rank's shard for one round of sending, if it has so many.
  [[nodiscard]] std::span<const Run> sent_by(const Wave& wave, std::size_t rank,
                                             std::size_t round) const;
  void measure_waves();
  void pack(Run run, Team::Words& words) const;
  void show(Wave& wave, bool is_shown);

  const Plan& plan_;
  const ShardMap& map_;
  Team& team_;
  /// By rank and page, whether it needs a copy. Only the pages that this rank sends or gets count.
  std::vector<std::vector<bool>> wants_;
  std::vector<std::uint64_t> bytes_;
  std::map<int, Wave> waves_;
  Team::Words outgoing_;
  Team::Words incoming_;
};

}  // namespace puzzlebench::brainvita::detail
