#pragma once

#include <memory>
#include <vector>

#include "cpu/brainvita/solutions/count.hpp"
#include "cpu/brainvita/solutions/reached.hpp"

namespace puzzlebench::brainvita::detail {

/// The number of solutions from any position that can be reached from a puzzle's start.
class Ways {
 public:
  Ways() = default;
  Ways(const Ways&) = delete;
  Ways(Ways&&) = delete;
  Ways& operator=(const Ways&) = delete;
  Ways& operator=(Ways&&) = delete;
  virtual ~Ways() = default;

  [[nodiscard]] virtual Count from(Cells position) const = 0;
  [[nodiscard]] virtual bool wins(Cells position) const { return from(position) != 0; }
};

// These work back from the finishes within `reached`, and so meet only the winning positions.
[[nodiscard]] std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, const Reached& reached,
                                               const Control& control);
/// Those from the start alone, which takes less memory.
[[nodiscard]] Count tally_solutions(const Puzzle& puzzle, const Reached& reached,
                                    const Control& control);

struct GameCounts {
  Count games = 0;
  Count solutions = 0;
  int fewest_pegs = max_cells;
};

/// Works forwards over every position.
[[nodiscard]] GameCounts tally_games(const Puzzle& puzzle, const Control& control);

/// A solution with the fewest moves. There must be one.
[[nodiscard]] std::vector<Jump> play_in_fewest_moves(const Puzzle& puzzle, const Reached& reached,
                                                     const Control& control);

}  // namespace puzzlebench::brainvita::detail
