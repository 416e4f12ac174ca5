#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cpu/brainvita/dense/plan.hpp"
#include "cpu/common/page_buffer.hpp"

namespace puzzlebench::brainvita::detail {

/// A set of positions that the puzzle's symmetries map onto itself. It starts empty.
class Bitmap {
 public:
  /// `blocks` has room for all the layout's.
  Bitmap(PageBuffer blocks, const Plan& plan)
      : buffer_(std::move(blocks)), blocks_per_page_(plan.layout.blocks_per_page) {
    // The bands of one parity are consecutive, and fill a page exactly.
    for (const Band& band : plan.outer.slot_bands) {
      const std::size_t first_block = band.begin % blocks_per_page_;
      bands_.push_back({first_block, first_block == 0 ? 0 : bands_.back().rank + 1});
      bands_per_page_ = std::max(bands_per_page_, bands_.back().rank + 1);
    }
    occupied_.resize(plan.outer.pages.size() * bands_per_page_);
  }

  [[nodiscard]] Block* blocks(Run run) { return &buffer_.as<Block>()[first_block(run)]; }
  [[nodiscard]] const Block* blocks(Run run) const {
    return &buffer_.as<Block>()[first_block(run)];
  }

  /// Whether a run has any position. The blocks of one that has none are not to be read.
  [[nodiscard]] bool is_occupied(Run run) const { return occupied_[number_of(run)] != 0; }
  void set_occupied(Run run, bool occupied) { occupied_[number_of(run)] = occupied ? 1 : 0; }

 private:
  struct BandInPage {
    std::size_t first_block;
    std::size_t rank;
  };

  [[nodiscard]] std::size_t first_block(Run run) const {
    return (run.page * blocks_per_page_) + bands_[run.band].first_block;
  }
  [[nodiscard]] std::size_t number_of(Run run) const {
    return (run.page * bands_per_page_) + bands_[run.band].rank;
  }

  PageBuffer buffer_;
  std::size_t blocks_per_page_;
  std::size_t bands_per_page_ = 0;
  std::vector<BandInPage> bands_;
  std::vector<std::uint8_t> occupied_;  ///< Whole bytes, since threads write neighbouring entries.
};

}  // namespace puzzlebench::brainvita::detail
