#include "cpu/brainvita/dense/sweep_progress.hpp"

#include <algorithm>
#include <numeric>

namespace puzzlebench::brainvita::detail {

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
