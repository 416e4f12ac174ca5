#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cpu/brainvita/enumerate.hpp"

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

/// Every position that can be reached, by either algorithm.
[[nodiscard]] std::unique_ptr<Reached> find_reached(const Puzzle& puzzle, Algorithm algorithm,
                                                    const Control& control);

/// The goals that parity allows. If there is one goal in all, no resource count rules it out
/// either.
[[nodiscard]] std::vector<Cells> possible_goals(const Puzzle& puzzle);

}  // namespace puzzlebench::brainvita::detail
