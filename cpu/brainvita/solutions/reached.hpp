#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "cpu/brainvita/enumerate.hpp"

namespace puzzlebench::brainvita::detail {

/// A set of canonical positions that can be reached from the start. It has all those that win.
class Reached {
 public:
  Reached() = default;
  Reached(const Reached&) = delete;
  Reached(Reached&&) = delete;
  Reached& operator=(const Reached&) = delete;
  Reached& operator=(Reached&&) = delete;
  virtual ~Reached() = default;

  /// Sets each of `positions` that is not in the set to zero. They have one number of pegs, and the
  /// start's parities.
  virtual void strike_others(std::span<Cells> positions) const = 0;
  /// The least member with `pegs` pegs.
  [[nodiscard]] virtual std::optional<Cells> least_with(int pegs, const Control& control) const = 0;
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;

  [[nodiscard]] bool contains(Cells position) const {
    strike_others({&position, 1});
    return position != 0;
  }
};

/// Every position that can be reached, by either algorithm. `algorithm` becomes the one that ran.
[[nodiscard]] std::unique_ptr<Reached> find_reached(const Puzzle& puzzle, Algorithm& algorithm,
                                                    const Control& control);

/// The winning positions of a finished store. Throws InputError.
[[nodiscard]] std::unique_ptr<Reached> load_winning(const std::filesystem::path& store,
                                                    const Control& control);

/// The finishes that parity allows.
[[nodiscard]] Cells possible_finishes(const Puzzle& puzzle);

}  // namespace puzzlebench::brainvita::detail
