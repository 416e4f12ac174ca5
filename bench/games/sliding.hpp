#pragma once

#include "bench/games/batch.hpp"
#include "cpu/sliding/tables/library.hpp"

namespace puzzlebench::bench {

/// The tables in the user's cache, which report on `console` when they are built. It must outlive
/// them.
[[nodiscard]] sliding::Tables cached_tables(const Console& console);

}  // namespace puzzlebench::bench
