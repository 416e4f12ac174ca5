#include "bench/render/chart.hpp"

#include <cmath>

#include <fmt/format.h>

#include "cpu/common/units.hpp"

namespace puzzlebench::bench {

std::string Axis::format(double value) const {
  if (is_time) return format_seconds(value);
  const double size = std::abs(value);
  if (size >= 1e12) return fmt::format("{:.3g}", value);
  if (size >= 1e6)
    return fmt::format("{:.3g}{}", value / (size >= 1e9 ? 1e9 : 1e6), size >= 1e9 ? 'G' : 'M');
  return (value < 0 ? "-" : "") + (size >= 100 ? format_number(size) : fmt::format("{:.3g}", size));
}

}  // namespace puzzlebench::bench
