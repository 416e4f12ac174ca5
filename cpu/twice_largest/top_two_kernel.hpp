#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cpu/common/instruction_set.hpp"

namespace puzzlebench::twice_largest::detail {

struct Kernels {
  /// The largest value, and the largest of the rest. Any that is lacking is INT64_MIN.
  std::array<std::int64_t, 2> (*top_two)(std::span<const std::int64_t>);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::twice_largest::detail
