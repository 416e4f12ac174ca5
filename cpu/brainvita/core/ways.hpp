#pragma once

#include "cpu/brainvita/core/board.hpp"
#include "cpu/brainvita/core/count.hpp"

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

}  // namespace puzzlebench::brainvita::detail
