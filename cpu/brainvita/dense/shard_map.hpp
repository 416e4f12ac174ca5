#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cpu/brainvita/dense/plan.hpp"

namespace puzzlebench::brainvita::detail {

/// Cuts every wave into equally many shards, each of which is one file and has one owner. A shard
/// takes the same stretch of every band of pages. So the shards of a wave are about equally large,
/// a page has the same owner in every wave, and pages that are alike tend to share one.
class ShardMap {
 public:
  explicit ShardMap(const Plan& plan);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t shard_of(std::uint32_t page) const { return by_page_[page]; }

  /// The runs of one weight by shard, in the order in which a shard keeps them.
  [[nodiscard]] std::vector<std::vector<Run>> runs_with(int weight) const;
  [[nodiscard]] std::size_t blocks_in(std::span<const Run> runs) const;

 private:
  const Plan& plan_;
  std::size_t count_;
  std::vector<std::uint16_t> by_page_;
};

/// It depends on the puzzle alone, so that any number of ranks can take up any other's work.
[[nodiscard]] std::size_t shards_in_a_wave(const Layout& layout);

/// What a store records of the layout, so that its files cannot be read under another.
[[nodiscard]] std::string describe(const Layout& layout);

}  // namespace puzzlebench::brainvita::detail
