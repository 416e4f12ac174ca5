#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cpu/brainvita/core/linear_map.hpp"
#include "cpu/brainvita/core/reached.hpp"
#include "cpu/brainvita/dense/bitmap.hpp"

namespace puzzlebench::brainvita::detail {

/// A finished bitmap, in which single positions are looked up.
class SweptBitmap final : public Reached {
 public:
  /// Where a position is stored, as its image under `symmetry`.
  struct Spot {
    const Block* block;
    unsigned index;
    std::size_t symmetry;
  };

  SweptBitmap(std::unique_ptr<const Plan> plan, Bitmap bitmap);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const Bitmap& bitmap() const { return bitmap_; }

  /// Nothing if it is no member. It has the start's parities.
  [[nodiscard]] std::optional<Spot> find(Cells position) const;
  [[nodiscard]] bool contains(Cells position) const override { return find(position).has_value(); }
  /// It tries every such position, which is quick only for a few pegs.
  [[nodiscard]] std::optional<Cells> least_with(int pegs, const Control& control) const override;
  [[nodiscard]] double bytes() const;

 private:
  std::unique_ptr<const Plan> plan_;
  Bitmap bitmap_;
  LinearMap page_of_;
  std::vector<LinearMap> address_of_;  ///< By symmetry: the image's slot pattern and its bit.
};

/// The positions that the start reaches.
[[nodiscard]] std::unique_ptr<SweptBitmap> reach_densely(const Puzzle& puzzle,
                                                         const Control& control);

/// Those of them that win.
[[nodiscard]] std::unique_ptr<SweptBitmap> win_densely(const Puzzle& puzzle,
                                                       const Control& control);

/// The same for several starts with the parities of the puzzle's own. `symmetries` map them onto
/// each other, and fix the finish.
[[nodiscard]] std::unique_ptr<SweptBitmap> win_densely(const Puzzle& puzzle,
                                                       std::span<const Cells> starts,
                                                       const std::vector<Symmetry>& symmetries,
                                                       const Control& control);

}  // namespace puzzlebench::brainvita::detail
