// The dense sweep for a store, for several ranks, or both.
#pragma once

#include <memory>
#include <optional>

#include "cpu/brainvita/core/options.hpp"
#include "cpu/brainvita/core/puzzle.hpp"
#include "cpu/brainvita/core/table.hpp"
#include "cpu/brainvita/dense/wave_maker.hpp"
#include "cpu/brainvita/store/store_index.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

class WaveSweep {
 public:
  /// Throws MemoryLimitError, on every rank alike and before the store is touched, if the sweep
  /// does not fit.
  WaveSweep(const Puzzle& puzzle, const EnumerateOptions& options, Team& team, Control control);

  [[nodiscard]] Table run();

 private:
  void start(Kind kind);
  void take_up(const std::filesystem::path& store);
  void announce(int lightest) const;
  void sweep(Kind kind, int first_weight, int last_weight);
  void commit();
  [[nodiscard]] SweepProgress progress() const {
    return {plan_->puzzle, plan_->layout, shelf_.ledger};
  }

  const EnumerateOptions& options_;
  Team& team_;
  Control control_;
  std::unique_ptr<const Plan> plan_;
  std::unique_ptr<const ShardMap> map_;
  WaveShelf shelf_;
  std::unique_ptr<WaveMaker> maker_;
  std::optional<StoreIndex> store_index_;  ///< Only on rank 0.
  std::vector<WaveRecord> uncommitted_;
  Clock::time_point next_commit_;
};

}  // namespace puzzlebench::brainvita::detail
