// Cells for figures. Each shows `-` if there is none.
#pragma once

#include <optional>
#include <string>

#include "bench/render/table.hpp"

namespace puzzlebench::bench {

/// `12.5x`, or `-` for nothing.
[[nodiscard]] std::string format_times(std::optional<double> ratio);

[[nodiscard]] Quantity seconds_cell(std::optional<double> seconds);
[[nodiscard]] Quantity times_cell(std::optional<double> ratio);
[[nodiscard]] Quantity share_cell(std::optional<double> share);
[[nodiscard]] Quantity bytes_cell(std::optional<double> bytes);

}  // namespace puzzlebench::bench
