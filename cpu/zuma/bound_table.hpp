#pragma once

#include <bit>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "cpu/zuma/packed_row.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::zuma::detail {

template <class Word>
struct Position {
  PackedRow<Word> row;
  /// Each colour's count, in as few bits as its count at the start takes.
  std::uint64_t hand = 0;

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t sum = hand;
    for (const Word plane : row.planes()) {
      sum = (std::rotl(sum, 29) + static_cast<std::uint64_t>(plane)) * golden_gamma;
      if constexpr (sizeof(Word) > sizeof(sum)) sum += static_cast<std::uint64_t>(plane >> 64U);
    }
    return mix_bits(sum);
  }
  friend bool operator==(const Position&, const Position&) = default;
};

/// Lower bounds for positions, under their whole keys. It grows as it fills, up to a limit, and a
/// new entry pushes out any that was in its slot. Threads share it, since the same insertions in
/// another order meet again; a lock costs little beside a node's hundreds of bounds.
template <class Word>
class BoundTable {
 public:
  explicit BoundTable(std::uint64_t most_bytes)
      : most_slots_(most_bytes / sizeof(Entry)), entries_(64) {}

  /// 0 if it is not known.
  [[nodiscard]] int find(const Position<Word>& position) const {
    const std::scoped_lock lock(mutex_);
    const Entry& entry = entries_[position.hash() & (entries_.size() - 1)];
    return entry.position == position ? entry.bound : 0;
  }

  void add(const Position<Word>& position, int bound) {
    const std::scoped_lock lock(mutex_);
    if (++added_ > entries_.size() / 2 && entries_.size() <= most_slots_ / 4) {
      for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(4 * entries_.size()))) {
        if (entry.bound > 0) slot_of(entry.position) = entry;
      }
    }
    slot_of(position) = {position, bound};
  }

 private:
  struct Entry {
    Position<Word> position;
    int bound = 0;
  };

  Entry& slot_of(const Position<Word>& position) {
    return entries_[position.hash() & (entries_.size() - 1)];
  }

  mutable std::mutex mutex_;
  std::uint64_t most_slots_;
  std::vector<Entry> entries_;
  std::size_t added_ = 0;
};

}  // namespace puzzlebench::zuma::detail
