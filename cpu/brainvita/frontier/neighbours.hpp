#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "cpu/brainvita/core/symmetry.hpp"

namespace puzzlebench::brainvita::detail {

/// The canonical positions one jump from each of a few others.
struct NeighbourList {
  static constexpr std::size_t most_sources = 64;
  static constexpr std::size_t capacity = most_sources * 3 * max_cells;

  std::array<Cells, capacity> positions;
  std::array<std::uint16_t, most_sources> ends;  ///< Where each source's neighbours end.
  std::size_t size;
};

/// An Expander of whichever type the board needs.
class Neighbours {
 public:
  explicit Neighbours(const Geometry& geometry);

  void list(std::span<const Cells> sources, bool forwards, NeighbourList& found) const {
    list_(expander_.get(), sources, forwards, found);
  }

 private:
  std::shared_ptr<const void> expander_;
  void (*list_)(const void*, std::span<const Cells>, bool, NeighbourList&) = nullptr;
};

}  // namespace puzzlebench::brainvita::detail
