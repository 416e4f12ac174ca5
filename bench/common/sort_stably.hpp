#pragma once

#include <functional>
#include <iterator>
#include <list>
#include <vector>

namespace puzzlebench::bench {

/// Sorts by `key_of`, and keeps equals in their order. Under Clang, std::stable_sort gives a
/// deprecation warning inside libstdc++ 12, and a list's sort does not.
template <class Item, class Less, class KeyOf>
void sort_stably(std::vector<Item>& items, Less less, KeyOf key_of) {
  std::list<Item> sorted(std::make_move_iterator(items.begin()),
                         std::make_move_iterator(items.end()));
  sorted.sort([&](const Item& a, const Item& b) {
    return less(std::invoke(key_of, a), std::invoke(key_of, b));
  });
  std::move(sorted.begin(), sorted.end(), items.begin());
}

}  // namespace puzzlebench::bench
