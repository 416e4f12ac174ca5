#include "cpu/text/words.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"

namespace puzzlebench {

std::vector<std::string_view> split_words(std::string_view line) {
  constexpr std::size_t usual_words = 32;
  std::vector<std::string_view> words;
  words.reserve(std::min(usual_words, (line.size() + 1) / 2));
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    const char mark = i < line.size() ? line[i] : ' ';
    if (mark != ' ' && mark != ',' && mark != ';' && mark != '\t' && mark != '"') continue;
    if (i > start) words.push_back(line.substr(start, i - start));
    start = i + 1;
  }
  return words;
}

std::string join_words(std::string_view line) {
  std::string joined;
  for (const std::string_view word : split_words(line)) joined += word;
  return joined;
}

bool is_missing_value(std::string_view word) {
  constexpr std::array words{"nan", "na", "n/a", "inf", "null", "none"};
  return std::ranges::count(words, to_lower(word)) > 0;
}

std::string_view without_label(std::string_view text) {
  for (;;) {
    const std::size_t end = std::min(text.find('='), text.find(':'));
    if (end == std::string_view::npos) return trim(text);
    const std::string label = to_lower(join_words(text.substr(0, end)));
    const std::size_t first = label.find_first_not_of("$@*");
    if (first == std::string::npos || label[first] < 'a' || label[first] > 'z') return trim(text);
    text.remove_prefix(end + 1);
    if (text.starts_with("**")) text.remove_prefix(2);  // It closes a label in bold Markdown.
  }
}

void TathamId::check_cell_count(std::size_t found, const TextFile& file, int line) const {
  if (found == 0)
    throw file.error(line,
                     "this game ID has no cells; copy the one under Game > Specific, or if it is "
                     "only a title, start it with #");
  // The product of the sides could overflow.
  const auto count = static_cast<std::int64_t>(found);
  if (width < 1 || count % width != 0 || count / width != height)
    throw file.error(line, fmt::format("the game ID has {} cells, and its size is {} by {}", found,
                                       width, height));
}

std::optional<TathamId> tatham_id_in(std::string_view line) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t colon = std::min(line.find(':'), line.size());
  const auto words = split_words(line.substr(0, colon));
  if (words.size() != 1) return std::nullopt;
  const std::string head = to_lower(words[0]);
  const std::size_t cross = head.find_first_not_of(digits);
  if (cross == std::string::npos || head[cross] != 'x') return std::nullopt;
  const std::size_t end = std::min(head.find_first_not_of(digits, cross + 1), head.size());
  const auto width = to_integer(head.substr(0, cross));
  const auto height = to_integer(head.substr(cross + 1, end - cross - 1));
  // A size starts with no zero, but a row that is drawn with 0 and X may.
  const bool is_row = colon == line.size() && (head[0] == '0' || head[cross + 1] == '0');
  if (!width || !height || is_row) return std::nullopt;
  return TathamId{*width, *height, head.substr(end),
                  to_lower(trim(line.substr(std::min(colon + 1, line.size()))))};
}

std::vector<std::string_view> split_fields(std::string_view line) {
  std::vector<std::string_view> fields;
  for (;;) {
    const std::size_t end = line.find_first_of(field_separators);
    std::string_view field = trim(line.substr(0, end));
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
      field = trim(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
    if (end == std::string_view::npos) return fields;
    line.remove_prefix(end + 1);
  }
}

bool starts_with_spreadsheet_error(std::string_view text) {
  constexpr std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

}  // namespace puzzlebench
