#include "cpu/brainvita/store/ledger.hpp"

namespace puzzlebench::brainvita::detail {

std::uint64_t LevelRecord::positions(Kind kind) const {
  std::uint64_t sum = 0;
  for (const auto& [number, shard] : shards(kind)) sum += shard.entries;
  return sum;
}

std::vector<Shard> all_shards(const Ledger& ledger) {
  std::vector<Shard> shards;
  for (const auto& [blanks, level] : ledger) {
    for (const auto& of_kind : level.finished) {
      for (const auto& [number, shard] : of_kind) shards.push_back(shard);
    }
  }
  return shards;
}

std::vector<std::uint64_t> words_of(std::span<const Shard> shards) {
  std::vector<std::uint64_t> words;
  for (const Shard& shard : shards)
    words.insert(words.end(),
                 {static_cast<std::uint64_t>(shard.layer), static_cast<std::uint64_t>(shard.kind),
                  shard.number, shard.entries, shard.bytes, shard.checksum});
  return words;
}

std::vector<Shard> shards_in(std::span<const std::uint64_t> words) {
  std::vector<Shard> shards;
  for (; !words.empty(); words = words.subspan(words_per_shard))
    shards.push_back({static_cast<int>(words[0]), static_cast<Kind>(words[1]), words[2], words[3],
                      words[4], words[5]});
  return shards;
}

std::vector<std::uint64_t> words_of(const Ledger& ledger) {
  std::vector<std::uint64_t> words{ledger.size()};
  for (const auto& [blanks, level] : ledger)
    words.insert(words.end(), {static_cast<std::uint64_t>(blanks), level.shard_bits, level.total});
  const std::vector<std::uint64_t> shards = words_of(all_shards(ledger));
  words.insert(words.end(), shards.begin(), shards.end());
  return words;
}

Ledger ledger_in(std::span<const std::uint64_t> words) {
  Ledger ledger;
  std::uint64_t levels = words[0];
  for (words = words.subspan(1); levels > 0; --levels, words = words.subspan(3))
    ledger[static_cast<int>(words[0])] = {static_cast<unsigned>(words[1]), words[2], {}};
  for (const Shard& shard : shards_in(words))
    ledger[shard.layer].shards(shard.kind)[shard.number] = shard;
  return ledger;
}

}  // namespace puzzlebench::brainvita::detail
