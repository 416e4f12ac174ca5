// A level's size is known only once it is made, and a lock-free hash table cannot grow. So each
// level guesses a size, and starts again with twice as much if the guess proves too small.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

#include <tbb/parallel_for.h>

#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Calls `fill(slots)` with twice the slots each time, until it returns a value.
template <class Fill>
auto fill_until_it_fits(std::size_t slots, Fill fill) {
  for (;; slots *= 2) {
    if (auto filled = fill(slots)) return *std::move(filled);
  }
}

/// Calls `insert(i)` in parallel for each i below `count`. If one returns false, the table has
/// overflowed: the rest are skipped, and it returns false too.
template <class Insert>
[[nodiscard]] bool insert_in_parallel(std::size_t count, const Control& control, Insert insert) {
  std::atomic<bool> has_overflowed = false;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    if (has_overflowed) return;
    control.check_time();
    if (!insert(i)) has_overflowed = true;
  });
  return !has_overflowed;
}

}  // namespace puzzlebench::brainvita::detail
