#pragma once

#include <vector>

#include "cpu/brainvita/dense/layout.hpp"
#include "cpu/brainvita/store/wave_ledger.hpp"

namespace puzzlebench::brainvita::detail {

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
