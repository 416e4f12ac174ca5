#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench::bench {

inline constexpr std::size_t max_sweep_values = 10'000;

/// The values in what follows a sweep's `=`. Throws InputError.
///
///     10,100      Commas part the values, unless there is a semicolon to do that.
///     1..5        A range of whole numbers, with both ends.
///     0..20:5     The same in steps of 5.
///     1..1000:x10 The same in factors of 10.
///
/// With `takes_cells`, numbers are read in pairs, so that `2,3` is one cell and `2,3,4,1..2` three.
[[nodiscard]] std::vector<std::string> sweep_values(std::string_view list, bool takes_cells);

}  // namespace puzzlebench::bench
