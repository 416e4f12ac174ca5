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
/// another order meet again.
template <class Word>
class BoundTable {
 public:
  explicit BoundTable(std::uint64_t most_bytes)
      : most_slots_(most_bytes / sizeof(Entry)), stripes_(1) {}

  /// Gives it a lock for each of many stripes, before threads come to share it. Few puzzles get so
  /// far.
  void share() {
    if (stripes_.size() > 1) return;
    const std::vector<Stripe> whole = std::exchange(stripes_, std::vector<Stripe>(shared_stripes));
    for (const Entry& entry : whole[0].entries) {
      if (entry.bound > 0) add(entry.position, entry.bound);
    }
  }

  /// 0 if it is not known.
  [[nodiscard]] int find(const Position<Word>& position) {
    const std::uint64_t hash = position.hash();
    Stripe& stripe = stripe_of(hash);
    const std::scoped_lock lock(stripe.mutex);
    if (stripe.entries.empty()) return 0;
    const Entry& entry = stripe.slot_of(hash);
    return entry.position == position ? entry.bound : 0;
  }

  void add(const Position<Word>& position, int bound) {
    const std::uint64_t hash = position.hash();
    Stripe& stripe = stripe_of(hash);
    const std::scoped_lock lock(stripe.mutex);
    std::vector<Entry>& entries = stripe.entries;
    if (entries.empty()) entries.resize(first_slots);
    if (++stripe.added > entries.size() / 2 &&
        entries.size() <= most_slots_ / 4 / stripes_.size()) {
      for (const Entry& entry : std::exchange(entries, std::vector<Entry>(4 * entries.size()))) {
        if (entry.bound > 0) stripe.slot_of(entry.position.hash()) = entry;
      }
    }
    stripe.slot_of(hash) = {position, bound};
  }

 private:
  static constexpr std::size_t shared_stripes = 64;
  static constexpr std::size_t first_slots = 64;

  struct Entry {
    Position<Word> position;
    int bound = 0;
  };

  struct Stripe {
    Entry& slot_of(std::uint64_t hash) { return entries[hash & (entries.size() - 1)]; }

    std::mutex mutex;
    std::vector<Entry> entries;  ///< An easy puzzle never needs any.
    std::size_t added = 0;
  };

  Stripe& stripe_of(std::uint64_t hash) { return stripes_[(hash >> 48U) & (stripes_.size() - 1)]; }

  std::uint64_t most_slots_;
  std::vector<Stripe> stripes_;
};

}  // namespace puzzlebench::zuma::detail
