#include "bench/report/html_charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "bench/report/html_text.hpp"
#include "bench/report/scale.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench::detail {
namespace {

constexpr std::size_t colours = 8;  // page.css has c0 to c7.

// A plot's frame, within its picture of 360 by 240.
constexpr double frame_left = 62;
constexpr double frame_right = 338;
constexpr double frame_top = 20;
constexpr double frame_bottom = 200;

std::string colour_class(std::size_t colour) { return fmt::format("c{}", colour % colours); }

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

/// `10 ms`, where `format_seconds` would give `10.0 ms`.
std::string tick_text(const Axis& axis, double value) {
  if (!axis.is_time || value >= 1000)
    return axis.is_time ? Axis{}.format(value) + " s" : axis.format(value);
  std::string text = axis.format(value);
  if (const std::size_t point = text.find(".0"); point != std::string::npos)
    text.erase(point, text.find(' ') - point);
  return text;
}

class PlotFrame {
 public:
  explicit PlotFrame(const Plot& plot)
      : plot_(plot),
        x_(values(&CurvePoint::x, plot.x), plot.x.is_logarithmic, 5),
        y_(values(&CurvePoint::y, plot.y), plot.y.is_logarithmic, 6) {}

  [[nodiscard]] std::string axes() const {
    std::string svg;
    for (const double tick : x_.ticks()) {
      if (plot_.x.is_whole && tick != std::round(tick)) continue;
      svg += upright("grid", tick, frame_top, frame_bottom) +
             text("middle", x(tick), frame_bottom + 15, tick_text(plot_.x, tick));
    }
    for (const double tick : y_.ticks()) {
      svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", frame_left, y(tick),
                         frame_right);
      svg += text("end", frame_left - 6, y(tick) + 4, tick_text(plot_.y, tick));
    }
    for (const double crossing : plot_.crossings)
      svg += upright("crossing", crossing, frame_top, frame_bottom);
    return svg + text("middle", (frame_left + frame_right) / 2, frame_bottom + 33, plot_.x.title) +
           text("end", frame_left - 6, frame_top - 11, plot_.y.title);
  }

  [[nodiscard]] std::string curve(const Curve& curve) const {
    std::string places;
    std::string dots;
    for (const CurvePoint& point : curve.points) {
      places += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
      if (point.interval)
        dots += upright("error", point.x, y(point.interval->low), y(point.interval->high));
      dots += fmt::format(
          R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}: {}, {}</title></circle>)",
          x(point.x), y(point.y), escaped(curve.label), plot_.x.format(point.x),
          plot_.y.format(point.y));
    }
    return fmt::format(R"(<g class="{}"><polyline points="{}"/>{}</g>)", colour_class(curve.colour),
                       places, dots);
  }

 private:
  [[nodiscard]] std::vector<double> values(double CurvePoint::* coordinate,
                                           const Axis& axis) const {
    std::vector<double> all = axis.includes;
    for (const Curve& curve : plot_.curves) {
      for (const CurvePoint& point : curve.points) all.push_back(point.*coordinate);
    }
    return all;
  }
  [[nodiscard]] double x(double value) const {
    return std::lerp(frame_left, frame_right, x_(value));
  }
  [[nodiscard]] double y(double value) const {
    return std::lerp(frame_bottom, frame_top, y_(value));
  }
  [[nodiscard]] std::string upright(std::string_view kind, double at, double from,
                                    double to) const {
    return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}V{:.1f}"/>)", kind, x(at), from, to);
  }
  static std::string text(std::string_view anchor, double left, double top,
                          std::string_view words) {
    return fmt::format(R"(<text text-anchor="{}" x="{:.1f}" y="{:.1f}">{}</text>)", anchor, left,
                       top, escaped(words));
  }

  const Plot& plot_;
  Scale x_;
  Scale y_;
};

std::string histogram_of(const Distribution& distribution) {
  constexpr std::size_t bins = 30;
  constexpr double width = 240;
  constexpr double height = 40;
  const auto range = std::ranges::minmax(distribution.samples);
  const auto place = [&](double seconds) {
    return range.max > range.min ? std::log(seconds / range.min) / std::log(range.max / range.min)
                                 : 0.5;
  };
  std::array<double, bins> counts{};
  for (const double seconds : distribution.samples)
    ++counts.at(std::min(bins - 1, static_cast<std::size_t>(place(seconds) * bins)));
  std::string bars;
  for (std::size_t i = 0; i < bins; ++i) {
    if (counts.at(i) == 0) continue;
    bars += fmt::format("M{} {}h7v-{:.1f}h-7z", static_cast<double>(i) * width / bins, height,
                        std::max(1.0, height * counts.at(i) / std::ranges::max(counts)));
  }
  std::string ticks;
  for (const double seconds : distribution.round_medians)
    ticks += fmt::format("M{:.0f} {}v6", 1 + (place(seconds) * (width - 2)), height + 2);
  return fmt::format(
      R"(<figure class="{}"><figcaption>{}</figcaption><svg viewBox="0 0 240 48" role="img" aria-label="histogram"><path class="bins" d="{}"/><path class="rounds" d="{}"/></svg>)"
      R"(<p class="ends"><span>{}</span><span>{} samples</span><span>{}</span></p></figure>)",
      colour_class(distribution.colour), escaped(distribution.title), bars, ticks,
      format_seconds(range.min), distribution.samples.size(), format_seconds(range.max));
}

}  // namespace

std::string html_of(const DotChart& chart) {
  std::vector<double> times;
  for (const MarkGroup& group : chart.groups) {
    for (const Mark& mark : group.marks)
      times.insert(times.end(), {mark.seconds, group.target_s.value_or(mark.seconds)});
  }
  const Scale scale(times, /*is_logarithmic=*/true, 6);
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
    // A wide interval from few rounds runs off the end, and must not squeeze the bars.
    const double full = 1.25 * std::ranges::max(group.marks, {}, &Mark::seconds).seconds;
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
    const PlotFrame frame(plot);
    std::string svg = frame.axes();
    std::string under = R"(<ul class="legend">)";
    for (const Curve& curve : plot.curves) {
      svg += frame.curve(curve);
      under += fmt::format(R"(<li class="{}">{}</li>)", colour_class(curve.colour),
                           escaped(curve.label));
    }
    under += "</ul>";
    for (const std::string& remark : plot.remarks)
      under += fmt::format("<p>{}</p>", escaped(remark));
    html += fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 360 240" role="img" aria-label="{1} against {2}">{3}</svg>{4}</figure>)"
        "\n",
        escaped(plot.title), escaped(plot.y.title), escaped(plot.x.title), svg, under);
  }
  return fmt::format(R"(<div class="cards">{}</div>)", html);
}

std::string html_of(const std::vector<Distribution>& distributions) {
  std::string html;
  for (const Distribution& distribution : distributions) html += histogram_of(distribution) + '\n';
  return fmt::format(R"(<div class="cards small">{}</div>)", html);
}

}  // namespace puzzlebench::bench::detail
