#include "cpu/sliding/device/limits.hpp"

#include <fmt/format.h>

#include "cpu/sliding/tables/tiers.hpp"

namespace puzzlebench::sliding::detail {

void check_suits_device(Shape shape, Backend backend) {
  if (has_tables(shape)) return;
  throw UnavailableError(fmt::format(
      "the {} back end takes boards of up to {} cells, in two or more rows and columns, and not {}",
      backend_names[backend], max_table_cells, shape.name()));
}

}  // namespace puzzlebench::sliding::detail
