#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "cpu/brainvita/core/board.hpp"
#include "cpu/brainvita/core/pieces.hpp"
#include "cpu/common/page_buffer.hpp"

namespace puzzlebench::brainvita::detail {

/// Memory for one hash set after another. Clearing it costs less than mapping it afresh.
class SlotStorage {
 public:
  [[nodiscard]] std::size_t capacity() const { return buffer_.as<Cells>().size(); }

  /// The slots of the last call are lost.
  [[nodiscard]] std::span<Cells> zeroed(std::size_t count, const Control& control) {
    constexpr std::size_t cleared_per_task = 8192;
    if (count > capacity()) {
      buffer_ = PageBuffer();
      buffer_ = PageBuffer(count * sizeof(Cells));
      buffer_.touch_in_parallel(control);
    } else {
      for_each_piece(buffer_.as<Cells>().first(count), cleared_per_task,
                     [](std::size_t, std::span<Cells> piece) { std::ranges::fill(piece, 0); });
    }
    return buffer_.as<Cells>().first(count);
  }

 private:
  PageBuffer buffer_;
};

}  // namespace puzzlebench::brainvita::detail
