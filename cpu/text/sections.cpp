#include "cpu/text/sections.hpp"

#include <algorithm>
#include <climits>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench {
namespace {

bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

/// Enough of the file to tell its format, without comments.
std::string start_of(const TextFile& file) {
  constexpr std::size_t bytes = 4096;
  return file.part(1, std::string_view(file.text()).substr(0, bytes)).uncommented();
}

/// For each of `lines`, the longest run of blank lines since the one before.
std::vector<int> gaps_before(const TextFile& file, Lines lines) {
  std::vector<int> gaps(lines.size());
  std::size_t next = 0;
  int run = 0;
  file.for_each_line([&](Line line) {
    if (next == lines.size()) return;
    run = is_blank(line.text) ? run + 1 : 0;
    gaps[next] = std::max(gaps[next], run);
    if (line.number == lines[next].number) ++next;
  });
  return gaps;
}

Lines without_titles(Lines lines, const Headings& headings) {
  while (lines.size() > 1 &&
         (headings.parts_puzzles(lines[0]) || headings.is_title(lines[0], lines[1])))
    lines = lines.subspan(1);
  return lines;
}

/// Parts `lines` at each separator, and at each gap that is wider than `row_gap`.
std::vector<Lines> parted(Lines lines, const std::vector<int>& gaps, int row_gap,
                          const Headings& headings) {
  std::vector<Lines> sections;
  for (std::size_t first = 0; first < lines.size();) {
    first = lines.size() - without_titles(lines.subspan(first), headings).size();
    if (headings.parts_puzzles(lines[first])) break;
    std::size_t end = first + 1;
    while (end < lines.size() && !headings.parts_puzzles(lines[end]) && gaps[end] <= row_gap) ++end;
    sections.push_back(lines.subspan(first, end - first));
    first = end;
  }
  return sections;
}

/// The word that heads a line of a worked example, such as `input` in `Input: nums = [1]`.
std::string heading_of(const Line& line) {
  std::string word = to_lower(join_words(line.text.substr(0, line.text.find(':'))));
  std::erase_if(word, [](char mark) { return mark == '*' || (mark >= '0' && mark <= '9'); });
  return word;
}

std::vector<TextFile> split_table(const TextFile& file, Lines lines, std::size_t count) {
  const auto last_field = [](const Line& line) { return split_fields(line.text).back(); };
  const auto other_fields = [](const Line& line) {
    return std::string(line.text.substr(0, line.text.find_last_of(field_separators))) + '\n';
  };
  std::vector<std::string> tables(count, other_fields(lines[0]));
  for (const Line& line : lines.subspan(1)) {
    const std::int64_t instance = to_integer(last_field(line)).value_or(0);
    if (instance < 1 || std::cmp_greater(instance, count))
      throw file.error(line.number, fmt::format("the instance must be from 1 to {}", count));
    tables[instance - 1] += other_fields(line);
  }
  std::vector<TextFile> parts;
  parts.reserve(count);
  for (const std::string& table : tables)
    parts.emplace_back(fmt::format("{}, instance {}", file.name(), parts.size() + 1), table);
  return parts;
}

/// Comments stay, since an answer may be nothing else.
std::vector<TextFile> split_text(const TextFile& file, bool has_separators) {
  std::vector<TextFile> parts;
  std::string text;
  int first_line = 0;
  const auto finish = [&] {
    if (has_separators || !text.empty())
      parts.push_back(file.part(first_line, std::exchange(text, "")));
  };
  file.for_each_line([&](Line line) {
    if (text.empty()) first_line = line.number;
    if (has_separators ? is_separator(line) : is_blank(line.text)) {
      finish();
    } else {
      (text += line.text) += '\n';
    }
  });
  finish();
  return parts;
}

}  // namespace

bool is_separator(const Line& line) {
  const std::size_t first = line.text.find_first_not_of(" \t\"");
  return first != std::string_view::npos && line.text.substr(first).starts_with(batch_separator) &&
         is_blank(line.text.substr(first + batch_separator.size()));
}

void refuse_binary(const TextFile& file) {
  // Text may have tabs, line ends and page breaks, DOS's end of file and a terminal's escapes.
  const auto is_binary = [](char mark) {
    return (mark > 0 && mark < '\t') || (mark > '\r' && mark < '\x1a') ||
           (mark > '\x1b' && mark < ' ');
  };
  if (std::ranges::any_of(start_of(file), is_binary))
    throw file.error("this is a binary file, not text");
}

void refuse_other_formats(const TextFile& file, bool takes_lists) {
  refuse_binary(file);
  const std::string start = start_of(file);
  const std::string_view text = trim(start);
  if ((text.starts_with('{') && trim(text.substr(1)).starts_with('"')) ||
      (text.starts_with('[') && !takes_lists &&
       trim(text.substr(1)).find_first_of("[{\"-0123456789") == 0))
    throw file.error("this is JSON, which this game does not read; give the puzzle as plain text");
}

std::vector<Line> example_inputs(std::vector<Line> lines) {
  const auto is_input = [](const Line& line) { return heading_of(line) == "input"; };
  const auto is_output = [](const Line& line) { return heading_of(line) == "output"; };
  if (std::ranges::none_of(lines, is_input) || std::ranges::none_of(lines, is_output)) return lines;
  std::vector<Line> kept;
  bool is_inside = false;
  for (const Line& line : lines) {
    if (is_inside && is_output(line)) kept.push_back({line.number, batch_separator});
    is_inside = is_input(line) || (is_inside && !is_output(line));
    const bool is_bare_heading = is_input(line) && line.text.find(':') == std::string_view::npos;
    if (is_inside && !is_bare_heading) kept.push_back(line);
  }
  return kept;
}

std::vector<TextFile> split_answers(const TextFile& file, std::size_t count) {
  std::vector<Line> lines;
  file.for_each_line([&](Line line) {
    if (!is_blank(line.text) && !trim(line.text).starts_with('#')) lines.push_back(line);
  });
  if (!lines.empty() && to_lower(split_fields(lines[0].text).back()) == "instance")
    return split_table(file, lines, count);
  std::vector<TextFile> parts;
  if (!lines.empty() && trim(lines[0].text).starts_with('{')) {
    for (const Line& line : with_objects_joined(lines)) {
      if (!is_separator(line)) parts.push_back(file.part(line.number, line.text));
    }
  } else {
    parts = split_text(file, std::ranges::any_of(lines, is_separator));
    if (parts.size() == count + 1 && trim(parts.back().text()).empty()) parts.pop_back();
  }
  if (parts.size() != count)
    throw file.error(fmt::format(
        "the answers number {}, and the input calls for {}; put a line --- between them",
        parts.size(), count));
  return parts;
}

Sections::Sections(const TextFile& file, Lines lines, const Headings& headings) {
  lines = without_titles(lines, headings);
  if (lines.size() > 1 && split_words(lines[0].text).size() == 1 &&
      to_integer(join_words(lines[0].text)) > 0 && headings.is_count(lines[0], lines[1]))
    count = to_integer(join_words(lines[0].text));
  std::vector<int> gaps = gaps_before(file, lines);
  if (count) {
    lines = lines.subspan(1);
    gaps.erase(gaps.begin());
  }
  int row_gap = INT_MAX;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (!headings.parts_puzzles(lines[i - 1]) && !headings.parts_puzzles(lines[i]))
      row_gap = std::min(row_gap, gaps[i]);
  }
  by_separators = parted(lines, gaps, INT_MAX, headings);
  by_blank_lines = parted(lines, gaps, row_gap, headings);
  if (by_separators.empty()) throw file.error("there is no board here");

  const Lines all = by_blank_lines[0];
  const auto parts = static_cast<std::size_t>(count.value_or(0));
  if (parts == 0 || by_blank_lines.size() > 1 || gaps[0] > row_gap || all.size() % parts != 0)
    return;
  for (std::size_t first = 0; first < all.size(); first += all.size() / parts)
    by_count.push_back(without_titles(all.subspan(first, all.size() / parts), headings));
}

InputError detail::miscount(const TextFile& file, const Sections& sections, std::size_t found) {
  return file.error(sections.by_separators.back().back().number,
                    fmt::format("the count at the top promises {} puzzles, and the file has {}",
                                sections.count.value_or(0), found));
}

std::string detail::stray_blank_line(const TextFile& file, const Sections& sections) {
  const Lines first_cut = *std::ranges::mismatch(sections.by_blank_lines, sections.by_separators,
                                                 {}, &Lines::size, &Lines::size)
                               .in1;
  return file
      .error(first_cut.back().number + 1,
             "the blank line is ignored; to separate two puzzles here, put a line --- between them")
      .what();
}

}  // namespace puzzlebench
