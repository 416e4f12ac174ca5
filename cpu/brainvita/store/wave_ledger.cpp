#include "cpu/brainvita/store/wave_ledger.hpp"

#include <algorithm>

namespace puzzlebench::brainvita::detail {

std::vector<std::uint64_t> words_of(const WaveRecord& wave) {
  const std::vector<std::uint64_t> shards = words_of(wave.shards);
  std::vector<std::uint64_t> words{static_cast<std::uint64_t>(wave.kind),
                                   static_cast<std::uint64_t>(wave.weight), wave.shards.size()};
  words.insert(words.end(), wave.counts.positions.begin(), wave.counts.positions.end());
  words.insert(words.end(), wave.counts.jumps.begin(), wave.counts.jumps.end());
  words.insert(words.end(), shards.begin(), shards.end());
  return words;
}

bool add_waves(std::span<const std::uint64_t> words, WaveLedger& ledger) {
  constexpr std::size_t levels = max_cells + 1;
  constexpr std::size_t head = 3 + (2 * levels);
  while (words.size() >= head && words[0] <= 1 && words[1] <= INT16_MAX &&
         words[2] <= (words.size() - head) / words_per_shard) {
    WaveRecord part{static_cast<Kind>(words[0]), static_cast<int>(words[1]), {}, {}};
    WaveRecord& wave = ledger.try_emplace({part.kind, part.weight}, part).first->second;
    std::ranges::copy(words.subspan(3, levels), part.counts.positions.begin());
    std::ranges::copy(words.subspan(3 + levels, levels), part.counts.jumps.begin());
    wave.counts += part.counts;
    const std::size_t shard_words = words[2] * words_per_shard;
    std::ranges::copy(shards_in(words.subspan(head, shard_words)), std::back_inserter(wave.shards));
    words = words.subspan(head + shard_words);
  }
  return words.empty();
}

}  // namespace puzzlebench::brainvita::detail
