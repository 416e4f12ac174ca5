// Where a table keeps each entry's bit. It has a row for each order, with a bit for each cohort.
//
// A slide along a row of the board keeps the order and hardly changes the cohort's number. So half
// of a search's look-ups land on the page of the one before, and often on its cache line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cpu/common/control.hpp"
#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/tables/orders.hpp"

namespace puzzlebench::sliding::detail {

[[nodiscard]] inline std::size_t row_bytes(const Cohorts& cohorts) {
  return (std::size_t{cohorts.count()} + 63) / 64 * sizeof(std::uint64_t);
}

[[nodiscard]] inline std::size_t table_bytes(const Cohorts& cohorts, const Orders& orders) {
  return orders.count() * row_bytes(cohorts);
}

/// A table is built the other way round: cohort by cohort, with two words for each block of orders.
[[nodiscard]] inline std::size_t bytes_by_cohort(const Cohorts& cohorts, const Orders& orders) {
  return cohorts.count() * orders.blocks() * 2 * sizeof(std::uint64_t);
}

[[nodiscard]] PageBuffer laid_out_by_order(std::span<const std::uint64_t> by_cohort,
                                           const Cohorts& cohorts, const Orders& orders,
                                           const Control& control);

}  // namespace puzzlebench::sliding::detail
