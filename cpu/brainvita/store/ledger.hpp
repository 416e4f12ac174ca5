// What is known of a sharded run. Every rank has all of it, and a store's database holds it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "cpu/common/names.hpp"

namespace puzzlebench::brainvita::detail {

inline constexpr unsigned max_shard_bits = 14;

enum class Kind : std::uint8_t { reached, winning };

inline constexpr Names<Kind, 2> kind_names{"kind of shard", {"reached", "winning"}};

struct Shard {
  int layer = 0;  ///< The empty cells for a frontier, or the wave's weight for a dense sweep.
  Kind kind = Kind::reached;
  std::size_t number = 0;
  std::uint64_t entries = 0;  ///< A frontier's positions, or the blocks of a sweep's occupied runs.
  std::uint64_t bytes = 0;    ///< Of its file. An empty shard has none.
  std::uint64_t checksum = 0;
};

struct LevelRecord {
  unsigned shard_bits = 0;
  std::uint64_t total = 0;  ///< The jumps into the level. It is known once any shard is.
  std::array<std::map<std::size_t, Shard>, 2> finished;

  [[nodiscard]] std::size_t shard_count() const { return std::size_t{1} << shard_bits; }
  [[nodiscard]] const std::map<std::size_t, Shard>& shards(Kind kind) const {
    return finished.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] std::map<std::size_t, Shard>& shards(Kind kind) {
    return finished.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] bool is_complete(Kind kind) const { return shards(kind).size() == shard_count(); }
  [[nodiscard]] std::uint64_t positions(Kind kind) const;
};

/// By blanks. Unless the game reaches one peg, it ends with a level that is complete and empty.
using Ledger = std::map<int, LevelRecord>;

inline constexpr std::size_t words_per_shard = 6;

// These carry records between ranks.
[[nodiscard]] std::vector<std::uint64_t> words_of(std::span<const Shard> shards);
[[nodiscard]] std::vector<Shard> shards_in(std::span<const std::uint64_t> words);
[[nodiscard]] std::vector<std::uint64_t> words_of(const Ledger& ledger);
[[nodiscard]] Ledger ledger_in(std::span<const std::uint64_t> words);

[[nodiscard]] std::vector<Shard> all_shards(const Ledger& ledger);

}  // namespace puzzlebench::brainvita::detail
