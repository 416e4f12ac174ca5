// Parts a small file into lists. read_values.cpp reads the numbers of each.
#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "cpu/text/sections.hpp"
#include "cpu/text/words.hpp"
#include "cpu/twice_largest/read_values.hpp"

namespace puzzlebench::twice_largest {
namespace {

using List = std::vector<std::int64_t>;
using detail::values_on;

bool opens_list(const Line& line) { return without_label(line.text).find_first_of("([") == 0; }

bool has_several(const Line& line) {
  return !is_title(line.text) && split_words(line.text).size() > 1 && !line.text.starts_with('"');
}

bool is_list_title(const Line& line, const Line& /*next*/) {
  const auto words = split_words(line.text);
  return is_title(line.text) && !opens_list(line) &&
         std::ranges::none_of(words, [](std::string_view word) {
           return to_integer(word).has_value() || is_missing_value(word);
         });
}

/// The two lines point into one text, in order.
bool has_blank_line_between(const Line& above, const Line& below) {
  return below.number > above.number + 1 &&
         std::find(above.text.end(), below.text.begin(), '#') == below.text.begin();
}

/// A list starts at each opening bracket.
std::vector<List> lists_in(const TextFile& file, Lines lines, const Warn& warn) {
  std::vector<List> lists;
  while (!lines.empty()) {
    const auto first = std::ranges::find_if(lines, opens_list);
    const auto end =
        first == lines.end() ? first : std::find_if(first + 1, lines.end(), opens_list);
    lists.push_back(values_on(file, {lines.begin(), end}, warn));
    lines = {end, lines.end()};
  }
  return lists;
}

/// The lists of a judge's input, if the numbers have that shape. After the first, which is alone on
/// its line, come as many numbers, or as many lists: a line each, or each after its length.
std::optional<std::vector<List>> counted_lists(const TextFile& file, Lines lines) {
  std::vector<List> rows;
  List rest;
  for (const Line& line : lines) {
    List row = values_on(file, {&line, 1}, nullptr);
    if (!rows.empty()) rest.insert(rest.end(), row.begin(), row.end());
    if (!row.empty()) rows.push_back(std::move(row));
  }
  if (rows.size() < 2 || rows[0].size() != 1) return std::nullopt;
  const std::int64_t count = rows[0][0];
  if (std::ssize(rest) == count) return std::vector<List>{rest};
  if (std::ssize(rows) - 1 == count) return std::vector(rows.begin() + 1, rows.end());
  std::vector<List> lists;
  for (auto next = rest.begin(); next != rest.end(); next += 1 + *next) {
    if (*next < 1 || *next >= rest.end() - next) return std::nullopt;
    lists.emplace_back(next + 1, next + 1 + *next);
  }
  return std::ssize(lists) == count ? std::optional(lists) : std::nullopt;
}

/// Warns where the numbers of one list could well have been meant otherwise.
void warn_of_doubts(const TextFile& file, Lines lines, const Warn& warn) {
  if (file.text().find_first_of("([") == std::string::npos &&
      std::ranges::any_of(lines, has_several) && counted_lists(file, lines))
    warn(file.error(lines[0].number,
                    "the first number is taken as part of the list; if it is a count, give --input "
                    "counted")
             .what());
  for (const Line& line : lines) {
    const std::size_t at = line.text.find(",0");
    if (at == std::string_view::npos || line.text.find('"') != std::string_view::npos ||
        line.text.size() < at + 4 || !is_digits(line.text.substr(at + 1, 3)))
      continue;
    warn(file.error(line.number,
                    "a comma separates two numbers; to group thousands, put the number in quotes")
             .what());
    return;
  }
}

}  // namespace

std::vector<List> read_lists(const TextFile& file, Form form,
                             const std::function<void(std::string_view)>& warn) {
  refuse_other_formats(file, /*takes_lists=*/true);
  std::vector<Line> lines;
  file.for_each_line([&](Line line) {
    const std::size_t first = line.text.find_first_not_of(" \t,;\"");
    if (first != std::string_view::npos &&
        (line.text[first] != '#' || starts_with_spreadsheet_error(line.text.substr(first))))
      lines.push_back(line);
  });
  lines = example_inputs(lines);
  if (lines.empty()) return {List()};
  if (form == Form::list) return {values_on(file, lines, warn)};
  if (form == Form::counted) {
    std::erase_if(lines, is_separator);
    if (auto lists = counted_lists(file, lines)) return *lists;
    throw file.error("the first number counts neither the numbers after it nor their lists");
  }
  const auto is_count = [](const Line& /*line*/, const Line& next) { return opens_list(next); };
  const auto read = [&](Lines section, const Warn& note) {
    std::vector<List> lists = lists_in(file, section, note);
    warn_of_doubts(file, section, note);
    return lists;
  };
  // Blank lines part lists that have several numbers a line, even if each has only one line.
  const Sections sections(file, lines, {is_list_title, is_count});
  const bool is_parted = std::ranges::any_of(lines, opens_list) ||
                         sections.by_blank_lines.size() > sections.by_separators.size();
  const auto is_break = [&](const Line& above, const Line& below) {
    return !is_parted && has_several(above) && !trim(above.text).ends_with(',') &&
           has_several(below) && has_blank_line_between(above, below);
  };
  std::vector<Line> parted;
  for (const Line& line : lines) {
    if (!parted.empty() && is_break(parted.back(), line))
      parted.push_back({line.number - 1, batch_separator});
    parted.push_back(line);
  }
  if (parted.size() > 1 && parted.size() == (2 * lines.size()) - 1 &&
      file.text().ends_with("\n\n")) {
    if (warn)
      warn(file.error(
                   "a blank line follows every line, so all are one list; to separate them, put a "
                   "line --- between")
               .what());
    parted = lines;
  }
  const auto stands_alone = [](Lines section, const List& /*list*/) {
    return opens_list(section[0]) || has_several(section[0]);
  };
  return read_batch<List>(file, parted, {{is_list_title, is_count}, read, stands_alone}, warn);
}

}  // namespace puzzlebench::twice_largest
