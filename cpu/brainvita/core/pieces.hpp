#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <tbb/parallel_for.h>

namespace puzzlebench::brainvita::detail {

/// Calls `work(index, piece)` in parallel on consecutive pieces of `items`.
template <class Item, class Work>
void for_each_piece(std::span<Item> items, std::size_t piece_size, Work work) {
  tbb::parallel_for(std::size_t{0}, (items.size() + piece_size - 1) / piece_size,
                    [&](std::size_t index) {
                      const std::span<Item> rest = items.subspan(index * piece_size);
                      work(index, rest.first(std::min(piece_size, rest.size())));
                    });
}

/// Moves the slots that are not zero to the front, in order, and returns them.
template <class Item>
std::span<Item> pack(std::span<Item> slots) {
  std::size_t count = 0;
  for (const Item slot : slots) {  // Branch-free, since a slot is free at random.
    slots[count] = slot;
    count += slot != 0 ? 1 : 0;
  }
  return slots.first(count);
}

}  // namespace puzzlebench::brainvita::detail
