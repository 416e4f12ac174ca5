#pragma once

#include <cstdint>

#include "bench/meters/profile.hpp"
#include "cpu/common/backend.hpp"

namespace puzzlebench::bench {

/// Fills in `bandwidth` and `cache_bytes`: for a device back end its own, and otherwise the
/// processor's, on every core. As STREAM does, it passes over four times the cache, counts both
/// what is read and what is written, and keeps the best pass. Throws a LimitError or MeterError.
[[nodiscard]] Profile measure_bandwidth(Backend backend, int device_index,
                                        std::uint64_t memory_limit);

}  // namespace puzzlebench::bench
