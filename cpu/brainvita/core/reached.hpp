#pragma once

#include <optional>

#include "cpu/brainvita/core/board.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// A set of positions that can be reached from the start.
class Reached {
 public:
  Reached() = default;
  Reached(const Reached&) = delete;
  Reached(Reached&&) = delete;
  Reached& operator=(const Reached&) = delete;
  Reached& operator=(Reached&&) = delete;
  virtual ~Reached() = default;

  /// `position` is canonical, and has the start's parities.
  [[nodiscard]] virtual bool contains(Cells position) const = 0;
  /// The least member with `pegs` pegs.
  [[nodiscard]] virtual std::optional<Cells> least_with(int pegs, const Control& control) const = 0;
};

}  // namespace puzzlebench::brainvita::detail
