// The set in which the frontier drops its repeats. A slot only ever changes from zero to a
// position, and one compare-and-swap does that. So threads need no lock, and two that insert the
// same position end at the same slot.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <span>

#include "cpu/brainvita/core/board.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::brainvita::detail {

/// A run of full slots this long all but never occurs until a set is about 85% full.
inline constexpr int most_probes = 512;

/// Sends a position to any of `slots` alike.
struct Scatter {
  std::size_t operator()(Cells position, std::size_t slots) const {
    const std::uint64_t spread = position * golden_gamma;
    return scale_down((spread ^ (spread >> 32U)) * golden_gamma, slots);
  }
};

/// A lock-free hash set of positions with linear probing, in storage that the caller owns and has
/// zeroed. Zero marks a free slot, since every position has a peg.
template <class Home = Scatter>
class PositionSet {
 public:
  /// `slots` is not empty.
  explicit PositionSet(std::span<Cells> slots, Home home = {}) : slots_(slots), home_(home) {}

  /// Adds `positions`, from any thread, and overwrites them. Returns false if the set proved too
  /// full for them.
  [[nodiscard]] bool insert(std::span<Cells> positions) const {
    // Most are repeats that sit in their home slot. Dropping those takes no branch to mispredict.
    std::size_t unseen = 0;
    with_prefetch(positions, [&](Cells position, std::size_t home) {
      positions[unseen] = position;
      unseen += std::atomic_ref(slots_[home]).load(std::memory_order_relaxed) != position ? 1 : 0;
    });
    return std::ranges::all_of(positions.first(unseen),
                               [&](Cells position) { return insert(position); });
  }

  /// Calls `visit` on each of `positions` that is in the set. No thread may be inserting.
  template <class Visit>
  void for_each_member(std::span<const Cells> positions, Visit visit) const {
    with_prefetch(positions, [&](Cells position, std::size_t slot) {
      for (int probe = 0; probe < most_probes && slots_[slot] != 0; ++probe, slot = next(slot)) {
        if (slots_[slot] == position) return visit(position);
      }
    });
  }

 private:
  /// Enough look-ups in flight to hide the latency of main memory.
  static constexpr std::size_t prefetch_distance = 32;

  [[nodiscard]] std::size_t next(std::size_t slot) const {
    return slot + 1 == slots_.size() ? 0 : slot + 1;
  }

  /// Calls `visit(position, home slot)` for each, some time after asking for that slot.
  template <class Visit>
  void with_prefetch(std::span<const Cells> positions, Visit visit) const {
    std::array<std::size_t, prefetch_distance> homes{};
    for (std::size_t i = 0; i < positions.size() + prefetch_distance; ++i) {
      std::size_t& home = homes[i % prefetch_distance];
      if (i >= prefetch_distance) visit(positions[i - prefetch_distance], home);
      if (i >= positions.size()) continue;
      home = home_(positions[i], slots_.size());
      __builtin_prefetch(&slots_[home]);
    }
  }

  [[nodiscard]] bool insert(Cells position) const {
    std::size_t slot = home_(position, slots_.size());
    for (int probe = 0; probe < most_probes; ++probe, slot = next(slot)) {
      const std::atomic_ref<Cells> entry(slots_[slot]);
      Cells seen = entry.load(std::memory_order_relaxed);
      if (seen == 0 && entry.compare_exchange_strong(seen, position, std::memory_order_relaxed)) {
        return true;
      }
      if (seen == position) return true;
    }
    return false;
  }

  std::span<Cells> slots_;
  Home home_;
};

}  // namespace puzzlebench::brainvita::detail
