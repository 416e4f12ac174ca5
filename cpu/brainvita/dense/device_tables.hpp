#pragma once

#include "cpu/brainvita/dense/plan.hpp"
#include "kernels/brainvita/dense_tables.hpp"

namespace puzzlebench::brainvita::detail {

/// The plan and its sweeps as flat arrays, in which a thread can look up one block's work.
[[nodiscard]] device::dense::Tables make_device_tables(const Plan& plan, bool counts_winning);

}  // namespace puzzlebench::brainvita::detail
