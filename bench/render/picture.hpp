// Draws a chart as SVG, for the page and for a file of its own alike. figure.css gives it its
// colours.
#pragma once

#include <string>

#include "bench/render/chart.hpp"

namespace puzzlebench::bench::detail {

/// A drawing that grows downwards as things are added to it.
struct Picture {
  std::string elements;
  double width = 0;
  double height = 0;

  /// `more` is drawn from a top left corner of its own.
  void add(std::string_view more, double more_width, double more_height);
  void add_heading(std::string_view text);
};

[[nodiscard]] const std::string& title_of(const Chart& chart);

/// Adds the chart and its legend, without its title.
void draw(const Chart& chart, Picture& picture);

}  // namespace puzzlebench::bench::detail
