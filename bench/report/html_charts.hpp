// A report's charts as HTML and SVG. page.css gives them their colours and layout.
#pragma once

#include <string>
#include <vector>

#include "bench/report/report.hpp"

namespace puzzlebench::bench::detail {

[[nodiscard]] std::string html_of(const DotChart& chart);
[[nodiscard]] std::string html_of(const BarChart& chart);
[[nodiscard]] std::string html_of(const std::vector<Plot>& plots);
[[nodiscard]] std::string html_of(const std::vector<Distribution>& distributions);

}  // namespace puzzlebench::bench::detail
