#pragma once

#include <memory>

#include "cpu/brainvita/solutions/count.hpp"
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

/// `candidates` are sets that have all the winning positions.
[[nodiscard]] std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, Levels candidates,
                                               const Control& control);

}  // namespace puzzlebench::brainvita::detail
