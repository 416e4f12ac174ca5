// What is known of a sweep that is made a wave at a time. Every rank has all of it, and a store's
// database holds it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "cpu/brainvita/core/peg_counts.hpp"
#include "cpu/brainvita/store/ledger.hpp"

namespace puzzlebench::brainvita::detail {

/// A wave is the blocks of one weight, in the forward sweep or in the backward one.
struct WaveRecord {
  Kind kind = Kind::reached;
  int weight = 0;
  PegCounts counts;
  std::vector<Shard> shards;  ///< Those that have any position.
};

/// The waves that are finished.
using WaveLedger = std::map<std::pair<Kind, int>, WaveRecord>;

/// This carries a record between ranks, and into the database.
[[nodiscard]] std::vector<std::uint64_t> words_of(const WaveRecord& wave);
/// Adds the records in `words`, summing any that are parts of one wave. Returns false if the words
/// are no such records.
[[nodiscard]] bool add_waves(std::span<const std::uint64_t> words, WaveLedger& ledger);

}  // namespace puzzlebench::brainvita::detail
