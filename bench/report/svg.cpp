#include "bench/report/svg.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "bench/report/drawing.hpp"
#include "bench/report/html_text.hpp"
#include "bench/report/page_assets.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench {
namespace detail {
namespace {

constexpr double line_height = 17;
constexpr double page_margin = 8;
constexpr double track_width = 300;

/// A font's true widths are known only to whatever shows the file, so this is generous.
double text_width(std::string_view text) {
  return 6.8 * static_cast<double>(printable(text).size());
}

/// A picture that grows downwards as things are added to it.
class Figure {
 public:
  explicit Figure(std::string title) : title_(std::move(title)) { add_heading(title_); }

  [[nodiscard]] const std::string& title() const { return title_; }

  /// `elements` are drawn from a top left corner of their own.
  void add(std::string_view elements, double width, double height) {
    body_ +=
        fmt::format("<g transform=\"translate({} {})\">{}</g>\n", page_margin, height_, elements);
    width_ = std::max(width_, width);
    height_ += height;
  }

  void add_heading(std::string_view text) {
    constexpr double bold_widening = 1.3;
    add(svg_text("start", 0, 12, text, "heading"), bold_widening * text_width(text), line_height);
  }

  /// `description` is kept in the file, and not drawn.
  [[nodiscard]] std::string document(const std::string& description) const {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}">
<title>{2}</title>
<desc>{3}</desc>
<style>
{4}</style>
<rect width="100%" height="100%" fill="#fff"/>
{5}</svg>
)",
                       width_ + (2 * page_margin), height_ + page_margin, escaped(title_),
                       escaped(description), figure_style, body_);
  }

 private:
  std::string title_;
  std::string body_;
  double width_ = 0;
  double height_ = page_margin;
};

void add_legend_line(Figure& figure, std::size_t colour, std::string_view sign,
                     std::string_view label) {
  constexpr double indent = 22;
  figure.add(fmt::format(R"(<g class="{}">{}</g>{})", colour_class(colour), sign,
                         svg_text("start", indent, 12, label)),
             indent + text_width(label), line_height);
}

Figure figure_of(const Plot& plot) {
  Figure figure(plot.title);
  figure.add(drawing_of(plot), plot_width, plot_height);
  for (const Curve& curve : plot.curves) {
    if (curve.label.empty()) continue;
    const bool is_hollow = std::ranges::all_of(curve.points, &CurvePoint::is_hollow);
    const std::string dot =
        fmt::format(R"(<circle{} cx="8" cy="8" r="3.5"/>)", is_hollow ? R"( class="hollow")" : "");
    add_legend_line(
        figure, curve.colour,
        curve.stroke == Stroke::guide ? R"(<polyline class="guide" points="0,8 16,8"/>)" : dot,
        curve.label);
  }
  return figure;
}

Figure figure_of(const Distribution& distribution) {
  Figure figure(distribution.title);
  figure.add(fmt::format(R"(<g class="{}">{}</g>)", colour_class(distribution.colour),
                         drawing_of(distribution)),
             histogram_width, histogram_height);
  const auto range = std::ranges::minmax(distribution.samples);
  figure.add(svg_text("start", 0, 12, format_seconds(range.min)) +
                 svg_text("middle", histogram_width / 2.0, 12,
                          fmt::format("{} samples", distribution.samples.size())) +
                 svg_text("end", histogram_width, 12, format_seconds(range.max)),
             histogram_width, line_height);
  return figure;
}

double widest_label(std::span<const MarkGroup> groups) {
  double widest = 0;
  for (const MarkGroup& group : groups) {
    for (const Mark& mark : group.marks) widest = std::max(widest, text_width(mark.label));
  }
  return widest;
}

/// A label, a track that is drawn from its own left end, and a text.
void add_track(Figure& figure, double label_width, const Mark& mark, std::string_view track) {
  const double left = label_width + (2 * page_margin);
  const double right = left + track_width + (2 * page_margin);
  figure.add(fmt::format(R"svg({}<g class="{}" transform="translate({:.1f} 0)">{}</g>{})svg",
                         svg_text("start", 0, 12, mark.label), colour_class(mark.colour), left,
                         track, svg_text("start", right, 12, mark.text)),
             right + text_width(mark.text), line_height);
}

std::string upright_line(std::string_view kind, double share) {
  return fmt::format(R"(<path class="{}" d="M{:.1f} 0v{}"/>)", kind, share * track_width,
                     line_height);
}

Figure figure_of(const DotChart& chart, const std::string& title) {
  Figure figure(title);
  const Scale scale = scale_for(chart);
  const double label_width = widest_label(chart.groups);
  std::string ticks;
  std::string grid;
  for (const double tick : scale.ticks()) {
    ticks += svg_text("middle", scale(tick) * track_width, 12, tick_text({"", true, true}, tick));
    grid += upright_line("grid", scale(tick));
  }
  add_track(figure, label_width, {}, ticks);
  for (const MarkGroup& group : chart.groups) {
    const double target_s = group.target_s.value_or(1);
    figure.add_heading(fmt::format("{}, target {}", group.title, format_seconds(target_s)));
    for (const Mark& mark : group.marks)
      add_track(
          figure, label_width, mark,
          fmt::format(R"({}{}<circle cx="{:.1f}" cy="8" r="4"/>)", grid,
                      upright_line("target", scale(target_s)), scale(mark.seconds) * track_width));
  }
  return figure;
}

Figure figure_of(const MarkGroup& bars) {
  Figure figure(bars.title);
  const double per_second = track_width / full_bar_s(bars);
  for (const Mark& mark : bars.marks) {
    std::string track = fmt::format(R"(<rect class="bar" y="2" width="{:.1f}" height="12"/>)",
                                    std::max(1.0, mark.seconds * per_second));
    if (mark.interval)
      track += fmt::format(
          R"(<path class="whisker" d="M{0:.1f} 4v8M{0:.1f} 8H{1:.1f}M{1:.1f} 4v8"/>)",
          mark.interval->low * per_second, std::min(track_width, mark.interval->high * per_second));
    add_track(figure, widest_label({&bars, 1}), mark, track);
  }
  return figure;
}

struct FiguresOf {
  const Section& section;

  std::vector<Figure> operator()(const TextTable& /*table*/) const { return {}; }
  std::vector<Figure> operator()(const DotChart& chart) const {
    return {figure_of(chart, section.title)};
  }
  std::vector<Figure> operator()(const BarChart& chart) const { return (*this)(chart.groups); }

  template <class Chart>
  std::vector<Figure> operator()(const std::vector<Chart>& charts) const {
    std::vector<Figure> figures;
    figures.reserve(charts.size());
    for (const Chart& chart : charts) figures.push_back(figure_of(chart));
    return figures;
  }
};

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
    for (const detail::Figure& figure : std::visit(detail::FiguresOf{section}, section.body)) {
      std::string stem = detail::file_stem(
          figure.title() == section.title ? section.id : section.id + '-' + figure.title());
      // No stem has two dashes together, so this cannot make another's name.
      if (const int copy = ++copies[stem]; copy > 1) stem += fmt::format("--{}", copy);
      files.push_back(
          {stem + ".svg", figure.document(section.title + ". " + join(section.paragraphs, " "))});
    }
  }
  return files;
}

}  // namespace puzzlebench::bench
