#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cpu/sliding/tables/cache.hpp"
#include "cpu/sliding/tables/orders.hpp"
#include "cpu/sliding/tables/pruner.hpp"

namespace puzzlebench::sliding::detail {

/// One pattern's table, as build.hpp describes it.
struct PatternTable {
  CellMask tiles = 0;
  std::shared_ptr<const Cohorts> cohorts;
  std::shared_ptr<const Orders> orders;
  TableBytes bits;
};

/// A tier's tables, ready for use.
struct Heuristic {
  std::vector<PatternTable> patterns;
  TableBytes pruner;
  int blank_home = 0;
};

}  // namespace puzzlebench::sliding::detail
