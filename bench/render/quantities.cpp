#include "bench/render/quantities.hpp"

#include <fmt/format.h>

#include "cpu/common/units.hpp"

namespace puzzlebench::bench {

std::string format_times(std::optional<double> ratio) {
  if (!ratio) return "-";
  // A ninth digit would push the table of `targets` past 80 columns.
  if (*ratio >= 99'999'999.5 || (*ratio > 0 && *ratio < 1e-3))
    return fmt::format("{:.2e}x", *ratio);
  return (*ratio < 1 ? fmt::format("{:#.3g}", *ratio) : format_number(*ratio)) + "x";
}

Quantity seconds_cell(std::optional<double> seconds) {
  return {seconds ? format_seconds(*seconds) : "-", seconds};
}

Quantity times_cell(std::optional<double> ratio) { return {format_times(ratio), ratio}; }

Quantity share_cell(std::optional<double> share) {
  if (!share) return {"-"};
  return {*share < 1e-4 ? "under 0.01%" : format_number(100 * *share) + '%', share};
}

Quantity bytes_cell(std::optional<double> bytes) {
  return bytes && *bytes > 0 ? Quantity{format_bytes(*bytes), bytes} : Quantity{"-"};
}

}  // namespace puzzlebench::bench
