// Two small trees over the columns, so that no move has to look at them all.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace puzzlebench::samegame::detail::fast {

/// The greatest of a key for each column. All keys start at 0.
class Tournament {
 public:
  explicit Tournament(std::size_t columns) : leaves_(std::bit_ceil(columns)), keys_(2 * leaves_) {}

  void set(std::size_t column, std::uint64_t key) {
    if (keys_[leaves_ + column] == key) return;
    for (std::size_t node = leaves_ + column; node > 0; node /= 2) {
      keys_[node] = key;
      key = std::max(key, keys_[node ^ 1U]);
    }
  }
  [[nodiscard]] std::uint64_t greatest() const { return keys_[1]; }

 private:
  std::size_t leaves_;
  std::vector<std::uint64_t> keys_;
};

/// Where each column is now that others have closed: a Fenwick tree of the closed ones.
class ColumnPlaces {
 public:
  explicit ColumnPlaces(std::size_t columns) : closed_(columns + 1) {}

  void close(std::size_t column) {
    for (std::size_t node = column + 1; node < closed_.size(); node += node & -node)
      ++closed_[node];
  }
  [[nodiscard]] int place_of(int column) const {
    int place = column;
    for (int node = column; node > 0; node &= node - 1) place -= closed_[node];
    return place;
  }

 private:
  std::vector<int> closed_;
};

}  // namespace puzzlebench::samegame::detail::fast
