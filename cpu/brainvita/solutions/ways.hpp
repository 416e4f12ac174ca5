#pragma once

#include <memory>
#include <vector>

#include "cpu/brainvita/solutions/count.hpp"
#include "cpu/brainvita/solutions/reached.hpp"
#include "cpu/brainvita/solutions/tally.hpp"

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

/// The winning positions by number of pegs, with numbers of `words` words to begin with. It stops
/// at `most_pegs`, and keeps the levels from `fewest_kept` on.
[[nodiscard]] std::vector<Tally> winning_levels(const Puzzle& puzzle, const Reached& reached,
                                                std::size_t words, int fewest_kept, int most_pegs,
                                                const Control& control);

// These work back from the finishes within `reached`, and so meet only the winning positions.
[[nodiscard]] std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, const Reached& reached,
                                               const Control& control);
/// Those from the start alone, which takes less memory.
[[nodiscard]] Count tally_solutions(const Puzzle& puzzle, const Reached& reached,
                                    const Control& control);

}  // namespace puzzlebench::brainvita::detail
