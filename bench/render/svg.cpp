#include "bench/render/svg.hpp"

#include <map>

#include <fmt/format.h>

#include "bench/render/html_text.hpp"
#include "bench/render/page_assets.hpp"
#include "bench/render/picture.hpp"

namespace puzzlebench::bench {
namespace detail {
namespace {

/// `description` is kept in the file, and not drawn.
std::string svg_document(const Chart& chart, const std::string& description) {
  constexpr double margin = 8;
  Picture picture;
  picture.add_heading(title_of(chart));
  draw(chart, picture);
  return fmt::format(R"svg(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}">
<title>{2}</title>
<desc>{3}</desc>
<style>
{4}</style>
<rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({5} {5})">
{6}</g>
</svg>
)svg",
                     picture.width + (2 * margin), picture.height + (2 * margin),
                     escaped(title_of(chart)), escaped(description), figure_style, margin,
                     picture.elements);
}

/// A title may be a user's, so nothing of it but letters and digits reaches a file's name.
std::string file_stem(std::string_view title) {
  constexpr std::size_t longest = 100;
  std::string stem;
  for (const char c : to_lower(title.substr(0, longest))) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (is_plain || !stem.ends_with('-')) stem += is_plain ? c : '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem;
}

}  // namespace
}  // namespace detail

std::vector<SvgFile> to_svg_files(const Report& report) {
  std::vector<SvgFile> files;
  std::map<std::string, int> copies;
  for (const Section& section : report.sections) {
    const auto* const charts = std::get_if<Charts>(&section.body);
    if (charts == nullptr) continue;
    for (const Chart& chart : *charts) {
      const std::string& title = detail::title_of(chart);
      std::string stem =
          detail::file_stem(title == section.title ? section.id : section.id + '-' + title);
      // No stem has two dashes together, so this cannot make another's name.
      if (const int copy = ++copies[stem]; copy > 1) stem += fmt::format("--{}", copy);
      files.push_back(
          {stem + ".svg",
           detail::svg_document(chart, section.title + ". " + join(section.paragraphs, " "))});
    }
  }
  return files;
}

}  // namespace puzzlebench::bench
