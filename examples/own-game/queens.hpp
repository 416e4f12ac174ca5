// In how many ways can N queens stand on an N x N board, so that none attacks another? Both solvers
// place a queen in each row in turn, and neither knows of the harness.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <vector>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace queens {

inline constexpr int max_size = 20;

/// The reference tests each square against the columns of the queens above it. `check_time` may
/// throw.
inline std::int64_t count_plainly(int size, const std::function<void()>& check_time,
                                  std::vector<int> placed = {}) {
  check_time();
  const auto row = static_cast<int>(placed.size());
  if (row == size) return 1;
  std::int64_t ways = 0;
  for (int column = 0; column < size; ++column) {
    bool is_safe = true;
    for (int above = 0; above < row; ++above)
      is_safe =
          is_safe && placed[above] != column && std::abs(placed[above] - column) != row - above;
    placed.push_back(column);
    if (is_safe) ways += count_plainly(size, check_time, placed);
    placed.pop_back();
  }
  return ways;
}

/// Each mask has a bit for each square of the next row: those whose column is free, and those on a
/// diagonal that is taken.
inline std::int64_t count_from(unsigned free, unsigned left, unsigned right) {
  std::int64_t ways = free == 0 ? 1 : 0;
  for (unsigned safe = free & ~left & ~right; safe != 0; safe &= safe - 1) {
    const unsigned queen = safe & -safe;
    ways += count_from(free ^ queen, (left | queen) << 1U, (right | queen) >> 1U);
  }
  return ways;
}

/// Threads share out the squares of the first row.
inline std::int64_t count_in_parallel(int size) {
  const auto add = [size](const tbb::blocked_range<int>& columns, std::int64_t ways) {
    for (int column = columns.begin(); column < columns.end(); ++column) {
      const unsigned queen = 1U << column;
      ways += count_from(((1U << size) - 1) ^ queen, queen << 1U, queen >> 1U);
    }
    return ways;
  };
  return tbb::parallel_reduce(tbb::blocked_range<int>(0, size), std::int64_t{0}, add,
                              std::plus<>());
}

}  // namespace queens
