#pragma once

#include <cstddef>
#include <vector>

#include "cpu/brainvita/core/linear_map.hpp"
#include "cpu/brainvita/core/symmetry.hpp"

namespace puzzlebench::brainvita::detail {

struct Canonical {
  Cells position = 0;        ///< The least image.
  std::size_t symmetry = 0;  ///< One that gives it.
  std::size_t images = 0;    ///< How many different ones there are.
};

/// Puts single positions in the form that an Expander gives.
class Canonicaliser {
 public:
  explicit Canonicaliser(const Puzzle& puzzle) : symmetries_(symmetries_of(puzzle)) {
    maps_.reserve(symmetries_.size());
    for (const Symmetry& symmetry : symmetries_)
      maps_.emplace_back(puzzle.board.size(), [&](int cell) { return symmetry(bit(cell)); });
  }

  [[nodiscard]] Canonical operator()(Cells position) const {
    Canonical least{position, 0, 0};
    std::size_t fixing = 1;
    for (std::size_t i = 1; i < maps_.size(); ++i) {
      const Cells image = maps_[i](position);
      fixing += image == position ? 1 : 0;
      if (image < least.position) least = {image, i, 0};
    }
    least.images = maps_.size() / fixing;
    return least;
  }

  [[nodiscard]] const std::vector<Symmetry>& symmetries() const { return symmetries_; }

 private:
  std::vector<Symmetry> symmetries_;
  std::vector<LinearMap> maps_;
};

}  // namespace puzzlebench::brainvita::detail
