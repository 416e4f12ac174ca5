#include "cpu/sliding/tables/layout.hpp"

#include <algorithm>
#include <array>

#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

namespace puzzlebench::sliding::detail {
namespace {

constexpr std::size_t square_side = 64;
using BitSquare = std::array<std::uint64_t, square_side>;

/// Swaps the two off-diagonal quarters of every square of side 2 x `Half`, and goes on with smaller
/// squares.
template <std::size_t Half = square_side / 2>
void transpose(BitSquare& square) {
  constexpr std::uint64_t low_halves = UINT64_MAX / (bit(Half) + 1);
  for (std::size_t top = 0; top < square_side; top += 2 * Half) {
    for (std::size_t row = top; row < top + Half; ++row) {
      const std::uint64_t differ = ((square[row] >> Half) ^ square[row + Half]) & low_halves;
      square[row] ^= differ << Half;
      square[row + Half] ^= differ;
    }
  }
  if constexpr (Half > 1) transpose<Half / 2>(square);
}

}  // namespace

PageBuffer laid_out_by_order(std::span<const std::uint64_t> by_cohort, const Cohorts& cohorts,
                             const Orders& orders, const Control& control) {
  PageBuffer table(table_bytes(cohorts, orders));
  table.touch_in_parallel(control);
  const std::span<std::uint64_t> rows = table.as<std::uint64_t>();
  const std::size_t cohort_words = 2 * orders.blocks();
  const std::size_t row_words = row_bytes(cohorts) / sizeof(std::uint64_t);
  const std::size_t places = orders.count() / orders.blocks();

  const auto move_square = [&](std::size_t cohort_word, std::size_t row_word) {
    BitSquare square{};
    for (std::size_t i = 0; i < std::min(square_side, cohorts.count() - (square_side * row_word));
         ++i)
      square[i] = by_cohort[(((square_side * row_word) + i) * cohort_words) + cohort_word];
    transpose(square);
    const std::size_t first = square_side * (cohort_word % 2);
    for (std::size_t place = first; place < std::min(places, first + square_side); ++place)
      rows[(((cohort_word / 2 * places) + place) * row_words) + row_word] = square[place - first];
  };
  constexpr std::size_t tile = 16;  // Its squares share their cache lines and pages.
  tbb::parallel_for(
      tbb::blocked_range2d<std::size_t>(0, cohort_words, tile, 0, row_words, tile),
      [&](const auto& range) {
        control.check_time();
        for (std::size_t i = range.rows().begin(); i < range.rows().end(); ++i) {
          for (std::size_t k = range.cols().begin(); k < range.cols().end(); ++k) move_square(i, k);
        }
      },
      tbb::simple_partitioner());
  return table;
}

}  // namespace puzzlebench::sliding::detail
