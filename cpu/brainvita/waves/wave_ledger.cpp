#include "cpu/brainvita/waves/wave_ledger.hpp"

#include <algorithm>
#include <numeric>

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

SweepProgress::SweepProgress(const Puzzle& puzzle, const Layout& layout, const WaveLedger& ledger) {
  const std::vector<double> shares = shares_by_weight(layout);
  int heaviest_missing = -1;
  bool has_winning = true;
  std::array<double, 2> done{};
  for (int weight = 0; weight <= layout.total_weight(); ++weight) {
    for (const Kind kind : {Kind::reached, Kind::winning}) {
      const auto wave = ledger.find({kind, weight});
      if (wave != ledger.end()) {
        (kind == Kind::reached ? reached : winning) += wave->second.counts;
        done.at(static_cast<std::size_t>(kind)) += shares[weight];
      } else if (kind == Kind::reached) {
        heaviest_missing = weight;
      } else {
        has_winning = false;
      }
    }
  }
  const int cells = puzzle.board.size();
  while (fewest_pegs_known <= cells &&
         least_weight(layout, cells, fewest_pegs_known) <= heaviest_missing)
    ++fewest_pegs_known;
  // A game that cannot be won needs no backward sweep.
  is_finished =
      heaviest_missing < 0 && (has_winning || reached.positions[puzzle.pegs_at_end()] == 0);
  share_done = is_finished ? 1 : (done[0] + done[1]) / 2;
}

int least_weight(const Layout& layout, int cells, int pegs) {
  std::vector<int> weights(layout.weight.begin(), layout.weight.begin() + cells);
  std::ranges::sort(weights);
  return std::accumulate(weights.begin(), weights.begin() + std::clamp(pegs, 0, cells), 0);
}

std::vector<double> shares_by_weight(const Layout& layout) {
  std::vector<double> shares(layout.total_weight() + 1);
  shares[0] = 1;
  for (const int cell : SetBits(layout.outer())) {
    for (int weight = layout.total_weight(); weight >= 0; --weight) {
      const int without = weight - layout.weight[cell];
      shares[weight] = (shares[weight] + (without >= 0 ? shares[without] : 0)) / 2;
    }
  }
  return shares;
}

}  // namespace puzzlebench::brainvita::detail
