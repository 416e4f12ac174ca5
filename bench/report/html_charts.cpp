#include "bench/report/html_charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "bench/report/drawing.hpp"
#include "bench/report/html_text.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench::detail {
namespace {

std::string span_at(std::string_view kind, double from, double to) {
  return fmt::format(R"(<i class="{}" style="left:{:.2f}%;width:{:.2f}%"></i>)", kind, 100 * from,
                     100 * (to - from));
}

std::string mark_line(std::string_view kind, std::string_view label, std::string_view track,
                      std::string_view text) {
  return fmt::format(
      R"(<div class="mark {}"><span>{}</span><span class="track">{}</span><span class="value">{}</span></div>)",
      kind, escaped(label), track, escaped(text));
}

std::string histogram_of(const Distribution& distribution) {
  const auto range = std::ranges::minmax(distribution.samples);
  return fmt::format(
      R"(<figure class="{}"><figcaption>{}</figcaption><svg viewBox="0 0 {} {}" role="img" aria-label="histogram">{}</svg>)"
      R"(<p class="ends"><span>{}</span><span>{} samples</span><span>{}</span></p></figure>)",
      colour_class(distribution.colour), escaped(distribution.title), histogram_width,
      histogram_height, drawing_of(distribution), format_seconds(range.min),
      distribution.samples.size(), format_seconds(range.max));
}

}  // namespace

std::string html_of(const DotChart& chart) {
  const Scale scale = scale_for(chart);
  std::string ticks;
  std::string grid;
  for (const double tick : scale.ticks()) {
    ticks += fmt::format(R"(<b style="left:{:.2f}%">{}</b>)", 100 * scale(tick),
                         tick_text({"", true, true}, tick));
    grid += span_at("rule", scale(tick), scale(tick));
  }
  std::string html = mark_line("axis", "", ticks, "");
  for (const MarkGroup& group : chart.groups) {
    const double target = scale(group.target_s.value_or(1));
    html += fmt::format("<h3>{} <small>target {}</small></h3>", escaped(group.title),
                        format_seconds(group.target_s.value_or(0)));
    for (const Mark& mark : group.marks) {
      const double at = scale(mark.seconds);
      html += mark_line(
          colour_class(mark.colour), mark.label,
          fmt::format("{}{}{}{}", grid, span_at("lead", std::min(at, target), std::max(at, target)),
                      span_at("target", target, target), span_at("dot", at, at)),
          mark.text);
    }
  }
  return fmt::format(R"(<div class="dots">{}</div>)", html);
}

std::string html_of(const BarChart& chart) {
  std::string html;
  for (const MarkGroup& group : chart.groups) {
    const double full = full_bar_s(group);
    html += fmt::format("<figure><figcaption>{}</figcaption>", escaped(group.title));
    for (const Mark& mark : group.marks) {
      std::string track = span_at("bar", 0, mark.seconds / full);
      if (mark.interval)
        track += span_at("whisker", mark.interval->low / full,
                         std::min(1.0, mark.interval->high / full));
      html += mark_line(colour_class(mark.colour), mark.label, track, mark.text);
    }
    html += "</figure>\n";
  }
  return fmt::format(R"(<div class="cards wide">{}</div>)", html);
}

std::string html_of(const std::vector<Plot>& plots) {
  std::string html;
  for (const Plot& plot : plots) {
    std::string under = R"(<ul class="legend">)";
    for (const Curve& curve : plot.curves) {
      if (curve.label.empty()) continue;
      under += fmt::format(R"(<li class="{}{}">{}</li>)", colour_class(curve.colour),
                           curve.stroke == Stroke::guide ? " guide" : "", escaped(curve.label));
    }
    under += "</ul>";
    for (const std::string& remark : plot.remarks)
      under += fmt::format("<p>{}</p>", escaped(remark));
    html += fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 {5} {6}" role="img" aria-label="{1} against {2}">{3}</svg>{4}</figure>)"
        "\n",
        escaped(plot.title), escaped(plot.y.title), escaped(plot.x.title), drawing_of(plot), under,
        plot_width, plot_height);
  }
  return fmt::format(R"(<div class="cards">{}</div>)", html);
}

std::string html_of(const std::vector<Distribution>& distributions) {
  std::string html;
  for (const Distribution& distribution : distributions) html += histogram_of(distribution) + '\n';
  return fmt::format(R"(<div class="cards small">{}</div>)", html);
}

}  // namespace puzzlebench::bench::detail
