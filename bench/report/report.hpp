// A report as data, for HTML and Markdown to draw. All of its text is plain, and may be a user's.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench/run/run.hpp"
#include "bench/statistics.hpp"

namespace puzzlebench::bench {

struct Entry {
  std::string text;
  std::optional<double> key = std::nullopt;  ///< What a figure sorts by.
};

struct TextTable {
  std::vector<std::string> columns;
  std::vector<std::vector<Entry>> rows;
};

struct Mark {
  std::string label;
  std::size_t colour = 0;
  double seconds = 0;
  std::optional<Interval> interval;
  std::string text;
};

struct MarkGroup {
  std::string title;
  std::vector<Mark> marks;
  std::optional<double> target_s;
};

/// Times as dots on one logarithmic axis.
struct DotChart {
  std::vector<MarkGroup> groups;
};

/// Times as bars from zero, each group on a scale of its own.
struct BarChart {
  std::vector<MarkGroup> groups;
};

struct CurvePoint {
  double x = 0;
  double y = 0;
  std::optional<Interval> interval;
  std::string name{};  // NOLINT(readability-redundant-member-init)
  bool is_hollow = false;
};

/// A guide is a dashed line with no points, which the others are read against.
enum class Stroke : std::uint8_t { dots_and_line, dots, line, guide };

struct Curve {
  std::string label;
  std::size_t colour = 0;
  std::vector<CurvePoint> points;  ///< By rising x.
  Stroke stroke = Stroke::dots_and_line;
};

struct Axis {
  std::string title;
  bool is_logarithmic = false;
  bool is_time = false;
  bool is_whole = false;
  std::vector<double> includes = std::vector<double>(0);  ///< Values to show besides the points.

  [[nodiscard]] std::string format(double value) const;
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Curve> curves;
  std::vector<std::string> remarks;
  std::vector<double> crossings;  ///< Places on x to mark.
  /// Whether Markdown lists its points. It does not if they are many, or a table has them.
  bool is_listed = true;
};

struct Distribution {
  std::string title;
  std::size_t colour = 0;
  std::vector<double> samples;  ///< In seconds. There is at least one.
  std::vector<double> round_medians;
};

struct Section {
  std::string id;
  std::string title;
  std::vector<std::string> paragraphs;
  std::variant<TextTable, DotChart, BarChart, std::vector<Plot>, std::vector<Distribution>> body;
};

struct Report {
  std::string title;
  std::vector<std::string> paragraphs;
  std::vector<std::string> warnings;
  std::vector<Section> sections;  ///< One with nothing to show is left out.
  /// Sentences that can be quoted. They come first.
  std::vector<std::string> findings = std::vector<std::string>(0);
};

/// A cell that sorts by its figure, and shows `-` if there is none.
[[nodiscard]] Entry seconds_entry(std::optional<double> seconds);
[[nodiscard]] Entry times_entry(std::optional<double> ratio);
[[nodiscard]] Entry share_entry(std::optional<double> share);
[[nodiscard]] Entry bytes_entry(std::optional<double> bytes);

/// `table` without the columns in which no row has anything.
[[nodiscard]] TextTable without_empty_columns(TextTable table);

struct NamedRun {
  std::string name;  ///< It tells the run's rows from the others'.
  Run run;
};

/// There is at least one run.
[[nodiscard]] Report make_report(const std::vector<NamedRun>& runs);

/// Which back end wins each workload and by how much, where the lead changes, and what was not run.
[[nodiscard]] std::vector<std::string> findings_of(const std::vector<NamedRun>& runs);

}  // namespace puzzlebench::bench
