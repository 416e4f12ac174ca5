#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include <tbb/enumerable_thread_specific.h>

#include "cpu/brainvita/core/team.hpp"
#include "cpu/brainvita/frontier/position_set.hpp"
#include "cpu/brainvita/store/key.hpp"

namespace puzzlebench::brainvita::detail {

/// The hash sets of the shards that one pass makes. Each rank has a set for each of its own.
class PassSets {
 public:
  /// Each set has this many more slots than it uses as homes, so that no probe runs into the next.
  static constexpr std::size_t slack = most_probes;

  /// `slots` is zeroed, and is shared evenly among this rank's `wanted` shards.
  PassSets(KeyCode code, unsigned shard_bits, std::span<const std::size_t> wanted, Team& team,
           std::span<Key> slots);

  /// Inserts those of `positions` that are this rank's, keeps the other ranks' for `swap`, and
  /// drops any whose shard is not wanted. It overwrites them. Any thread may call it.
  void add(std::span<Cells> positions);

  /// Hands what has been kept to the other ranks, and inserts what they have kept for this one.
  void swap();

  [[nodiscard]] bool has_overflowed() const { return overflowed_; }

  /// This rank's shards.
  [[nodiscard]] const std::vector<std::size_t>& own() const { return own_; }
  /// The keys of `own()[index]`, in rising order. The set is then spent.
  [[nodiscard]] std::span<Key> take_sorted(std::size_t index);

 private:
  struct Route {
    std::size_t first_slot = 0;
    std::uint32_t rank = 0;
    std::uint8_t is_own = 0;
    std::uint8_t is_others = 0;
  };

  void insert(std::span<Key> keys);

  KeyCode code_;
  unsigned shard_bits_;
  Team& team_;
  std::span<Key> slots_;
  std::size_t slots_each_ = 0;
  std::vector<Route> routes_;  ///< By shard.
  std::vector<std::size_t> own_;
  tbb::enumerable_thread_specific<std::vector<Key>> kept_;
  std::vector<Key> outgoing_;
  std::vector<Key> incoming_;
  std::atomic<bool> overflowed_ = false;
};

}  // namespace puzzlebench::brainvita::detail
