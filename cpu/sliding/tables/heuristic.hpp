#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cpu/sliding/tables/cache.hpp"
#include "cpu/sliding/tables/catalogue.hpp"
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
  Catalogue catalogue;
  std::vector<PatternTable> tables;  ///< As the catalogue lists them.
  TableBytes pruner;
  int blank_home = 0;

  /// The tables of the first partition, which are enough for a search.
  [[nodiscard]] std::span<const PatternTable> patterns() const {
    return std::span(tables).first(catalogue.partitions[0].size());
  }
  [[nodiscard]] bool has_many_partitions() const { return catalogue.partitions.size() > 1; }
};

}  // namespace puzzlebench::sliding::detail
