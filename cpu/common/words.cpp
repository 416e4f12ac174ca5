#include "cpu/common/words.hpp"

#include <algorithm>
#include <array>

#include "cpu/common/strings.hpp"

namespace puzzlebench {

std::vector<std::string_view> split_words(std::string_view line) {
  std::vector<std::string_view> words;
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

bool is_title(std::string_view line) {
  const auto words = split_words(line);
  const auto starts_with_a_letter = [](std::string_view word) {
    const char first = to_lower(word.substr(0, 1))[0];
    return (first >= 'a' && first <= 'z') ||
           (character_length(word) > 1 &&
            word.find_first_of("0123456789") == std::string_view::npos);
  };
  const auto names = std::ranges::count_if(words, starts_with_a_letter);
  return names > 0 && 2 * names >= std::ssize(words);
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
