#pragma once

#include "cpu/brainvita/dense/plan.hpp"
#include "kernels/brainvita/dense_tables.hpp"

namespace puzzlebench::brainvita::detail {

/// The memory that the bitmap takes on a device, where a block has only the words that it uses.
[[nodiscard]] std::uint64_t device_bitmap_bytes(const Layout& layout);

/// The plan as flat arrays, in which a warp can look up its blocks' work.
[[nodiscard]] device::dense::Tables make_device_tables(const Plan& plan, bool counts_winning);

}  // namespace puzzlebench::brainvita::detail
