#include "cpu/text/grammar.hpp"

#include <algorithm>
#include <climits>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench {
namespace {

/// Stands for the width of a gap that has a separator in it.
constexpr int after_separator = INT_MAX;

}  // namespace

/// The sections of a file, and any count of its puzzles.
class Grammar::Outline {
 public:
  Outline(const Grammar& grammar, std::vector<Line> lines)
      : grammar_(grammar),
        file_(grammar.file),
        lines_(std::move(lines)),
        before_(intervals_before(file_, lines_)) {
    drop_separators();
    // A file may have been saved with a blank line after every line.
    const int row_gap =
        lines_.size() > 1 ? std::ranges::min(std::span(before_).subspan(1), {}, &Interval::gap).gap
                          : 0;
    for (std::size_t first = 0, end = 0; first < lines_.size(); first = end) {
      for (++end; end < lines_.size() && before_[end].gap <= row_gap &&
                  before_[end].gap != after_separator && !is_heading(lines_[end].text);)
        ++end;
      add_paragraph(first, end);
    }
    if (sections.empty()) throw file_.error("there is no board here");
    for (const Section& section : std::exchange(sections, {})) part_at_comments(section);
    if (count > 1 && sections.size() == 1) share_out(static_cast<std::size_t>(count.value_or(1)));
  }

  std::vector<Section> sections;
  std::optional<std::int64_t> count;

 private:
  /// What lies between one of the lines that say something and the one before.
  struct Interval {
    int gap = 0;  ///< The longest run of blank lines.
    Remark remark = Remark::other;
  };

  static std::vector<Interval> intervals_before(const TextFile& file, Lines lines) {
    std::vector<Interval> intervals(lines.size());
    std::size_t next = 0;
    int run = 0;
    file.for_each_line([&](Line line) {
      if (next == lines.size()) return;
      run = is_blank(line.text) ? run + 1 : 0;
      Interval& interval = intervals[next];
      interval.gap = std::max(interval.gap, run);
      if (line.number == lines[next].number) {
        ++next;
      } else if (run == 0) {
        interval.remark = std::max(interval.remark, kind_of_remark(line.text));
      }
    });
    return intervals;
  }

  void drop_separators() {
    WorkedExamples examples;
    std::vector<bool> is_dropped(lines_.size());
    for (std::size_t i = 0; i < lines_.size(); ++i)
      is_dropped[i] = examples.leaves_out(lines_[i].text) ||
                      (is_separator(lines_[i]) && !grammar_.is_row_of_dashes(lines_, i));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (is_dropped[i]) continue;
      before_[kept] = before_[i];
      if (i > 0 && is_dropped[i - 1]) before_[kept].gap = after_separator;
      lines_[kept++] = lines_[i];
    }
    lines_.resize(kept);
    before_.resize(kept);
  }

  [[nodiscard]] Lines between(std::size_t first, std::size_t end) const {
    return Lines(lines_).subspan(first, end - first);
  }

  /// A title has a puzzle below it, so neither the last line nor one between separators is any.
  [[nodiscard]] bool is_title_at(std::size_t index, std::size_t end) const {
    if (index + 1 == lines_.size() ||
        (before_[index].gap == after_separator && before_[index + 1].gap == after_separator))
      return false;
    const auto kind_of = [&](std::string_view word) {
      return grammar_.kind_of(word, between(index, end));
    };
    return is_title(lines_[index].text, lines_[index + 1].text, kind_of) &&
           !grammar_.is_data(lines_[index]);
  }

  /// The line before is a title.
  [[nodiscard]] bool is_underline(std::size_t index, std::size_t end) const {
    const std::string_view rule = trim(lines_[index].text);
    if (index + 1 == lines_.size() || rule.size() < 3) return false;
    return rule.find_first_not_of('=') == std::string_view::npos ||
           (rule.find_first_not_of('-') == std::string_view::npos &&
            rule.size() != join_words(lines_[index + 1].text).size() &&
            grammar_.kind_of(rule, between(index, end)) != Word::cell);
  }

  [[nodiscard]] bool takes_count_at(std::size_t index) {
    if (count || !sections.empty() || index + 1 == lines_.size() ||
        split_words(lines_[index].text).size() != 1)
      return false;
    const std::int64_t number = to_integer(join_words(lines_[index].text)).value_or(0);
    if (number > 0 && grammar_.starts_with_count(between(index, lines_.size()), number))
      count = number;
    return count.has_value();
  }

  void add_paragraph(std::size_t first, std::size_t end) {
    for (; first < end; ++first) {
      if (takes_count_at(first)) {
        placed_ = first + 1;
      } else if (!is_title_at(first, end) && (first == placed_ || !is_underline(first, end))) {
        break;
      }
    }
    if (first == end) return;
    const Section next{between(std::exchange(placed_, end), first), between(first, end)};
    if (sections.empty() || !next.titles.empty() || before_[first].gap == after_separator ||
        parts_before(next.rows)) {
      sections.push_back(next);
    } else {
      sections.back().rows = {sections.back().rows.begin(), next.rows.end()};
    }
  }

  [[nodiscard]] bool parts_before(Lines rows) const {
    const Gap gap = grammar_.gap_between(sections.back().rows, rows);
    if (gap != Gap::unclear) return gap == Gap::parts;
    if (count) return count > 1;
    throw file_.error(rows[0].number - 1,
                      "the blank line could part two puzzles, or be a slip within one; replace it "
                      "with a line ---, or remove it");
  }

  void part_at_comments(const Section& section) {
    sections.push_back(section);
    const auto remark_above = [&](const Line& line) {
      return before_[&line - lines_.data()].remark;
    };
    const auto has_remark = [&](const Line& line) { return remark_above(line) != Remark::other; };
    if (std::ranges::none_of(section.rows.subspan(1), has_remark) ||
        grammar_.part_themselves(section.rows))
      return;
    for (std::size_t i = 1; i < section.rows.size(); ++i) {
      const Lines below = section.rows.subspan(i);
      const Lines above(sections.back().rows.data(), below.data());
      const bool is_title = remark_above(below[0]) == Remark::title;
      const bool is_doubtful = has_remark(below[0]) && has_remark(above[0]) && !count;
      if ((!is_title && !is_doubtful) || grammar_.gap_between(above, below) == Gap::joins) continue;
      if (!is_title) throw file_.error(below[0].number, doubt_about_remark);
      sections.back().rows = above;
      sections.push_back({{}, below});
    }
  }

  void share_out(std::size_t parts) {
    const Lines rows = sections[0].rows;
    if (rows.size() % parts != 0 || grammar_.part_themselves(rows)) return;
    sections.clear();
    for (std::size_t first = 0; first < rows.size(); first += rows.size() / parts)
      sections.push_back({{}, rows.subspan(first, rows.size() / parts)});
  }

  const Grammar& grammar_;
  const TextFile& file_;
  std::vector<Line> lines_;
  std::vector<Interval> before_;
  std::size_t placed_ = 0;  ///< The lines before this one are in a section, or are the count.
};

void Grammar::read_sections(std::vector<Line> lines) {
  const Outline outline(*this, std::move(lines));
  std::size_t found = 0;
  for (const Section& section : outline.sections) {
    try {
      found += read(section);
    } catch (const InputError& error) {
      const Line& first = section.rows[0];
      const auto is_name = [&](std::string_view word) {
        return kind_of(word, section.rows) == Word::name;
      };
      if (error.line != first.number || is_data(first) ||
          first.text.find_first_of("[{") != std::string_view::npos ||
          std::ranges::none_of(split_words(first.text), is_name))
        throw;
      const std::string_view rest = without_label(first.text);
      const bool has_label = !rest.empty() && rest != trim(first.text);
      throw InputError(fmt::format("{}; {}if the line is a title, start it with #", error.what(),
                                   has_label ? "give a label a line of its own, or, " : ""));
    }
  }
  if (outline.count && std::cmp_not_equal(found, *outline.count))
    throw file.error(outline.sections.back().rows.back().number,
                     fmt::format("the count at the top promises {} puzzles, and the file has {}",
                                 *outline.count, found));
}

}  // namespace puzzlebench
