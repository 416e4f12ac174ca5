#include "cpu/brainvita/dense/shard_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

namespace puzzlebench::brainvita::detail {

ShardMap::ShardMap(const Plan& plan) : plan_(plan), count_(shards_in_a_wave(plan.layout)) {
  for (const Band& band : plan.outer.page_bands) {
    for (std::size_t place = 0; place < band.size(); ++place)
      by_page_.push_back(static_cast<std::uint16_t>(place * count_ / band.size()));
  }
}

std::vector<std::vector<Run>> ShardMap::runs_with(int weight) const {
  std::vector<std::vector<Run>> shards(count_);
  for (const Run run : plan_.outer.runs_with(&Band::weight, weight))
    shards[by_page_[run.page]].push_back(run);
  return shards;
}

std::size_t ShardMap::blocks_in(std::span<const Run> runs) const {
  std::size_t blocks = 0;
  for (const Run run : runs) blocks += plan_.outer.size_of(run);
  return blocks;
}

// The shards grow in number and in size alike: English has 8 to a wave, and Wiegleb's board 512.
std::size_t shards_in_a_wave(const Layout& layout) {
  return std::bit_ceil(
      static_cast<std::size_t>(std::clamp(std::sqrt(layout.blocks()) / 64, 4.0, 16384.0)));
}

std::string describe(const Layout& layout) {
  std::string text = std::to_string(shards_in_a_wave(layout));
  for (const int cell : SetBits(layout.outer() | layout.inner())) {
    char part = has_bit(layout.page, cell) ? 'p' : 's';
    if (has_bit(layout.inner(), cell)) part = has_bit(layout.index, cell) ? 'i' : 't';
    text += fmt::format(" {}{}", part, layout.weight[cell]);
  }
  return text;
}

}  // namespace puzzlebench::brainvita::detail
