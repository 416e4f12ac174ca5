// What is known of a sweep that is made a wave at a time. Every rank has all of it, and a store's
// database holds it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "cpu/brainvita/dense/census.hpp"
#include "cpu/brainvita/sharded/ledger.hpp"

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

/// How far a sweep has come.
struct SweepProgress {
  SweepProgress(const Puzzle& puzzle, const Layout& layout, const WaveLedger& ledger);

  PegCounts reached;
  PegCounts winning;
  int fewest_pegs_known = 0;  ///< The levels with at least so many are complete.
  bool is_finished = false;
  double share_done = 0;
};

/// The weight of the lightest position with `pegs` pegs.
[[nodiscard]] int least_weight(const Layout& layout, int cells, int pegs);

/// About what share of the blocks has each weight.
[[nodiscard]] std::vector<double> shares_by_weight(const Layout& layout);

}  // namespace puzzlebench::brainvita::detail
