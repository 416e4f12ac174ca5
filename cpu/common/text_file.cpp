#include "cpu/common/text_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/text_stream.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench {

namespace {

/// They look like comments.
bool starts_with_spreadsheet_error(std::string_view text) {
  constexpr std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

}  // namespace

TextFile::TextFile(std::string name, std::string_view bytes) : name_(std::move(name)) {
  TextDecoder(name_).decode(bytes, /*is_last=*/true, text_);
}

TextFile TextFile::read(const std::filesystem::path& path, std::size_t most_bytes) {
  TextStream stream(path);
  TextFile file(stream.name(), "");
  const auto check_size = [&](std::uint64_t bytes) {
    if (bytes <= most_bytes) return;
    throw file.error(
        fmt::format("larger than the limit of {}", format_bytes(static_cast<double>(most_bytes))));
  };
  const std::uint64_t size = stream.size().value_or(0);
  check_size(size);
  file.text_.reserve(size);
  for (bool has_more = true; has_more; check_size(stream.bytes_read()))
    has_more = stream.read_more(file.text_);
  return file;
}

std::string TextFile::uncommented() const {
  std::string text;
  text.reserve(text_.size() + 1);
  for_each_line(
      [&](Line line) { (text += trim(line.text).starts_with('#') ? "" : line.text) += '\n'; });
  return text;
}

std::vector<Line> TextFile::content_lines(std::size_t most_lines) const {
  std::vector<Line> lines;
  for_each_line([&](Line line) {
    const std::size_t comment = std::min(line.text.find('#'), line.text.size());
    if (starts_with_spreadsheet_error(line.text.substr(comment)))
      throw error(line.number,
                  "a cell holds a spreadsheet's error, " + quote(line.text.substr(comment)));
    line.text = line.text.substr(0, comment);
    check_length(line);
    if (line.text.find_first_not_of(" \t,;\"") == std::string_view::npos) return;
    if (lines.size() == most_lines)
      throw error(line.number, fmt::format("this is past the limit of {} lines", most_lines));
    lines.push_back({line.number, line.text.substr(0, line.text.find_last_not_of(" \t,;") + 1)});
  });
  return lines;
}

void TextFile::check_length(Line line) const {
  if (line.text.size() > max_line_bytes)
    throw error(line.number,
                "the line is longer than the limit of " + format_bytes(max_line_bytes));
}

std::string_view TextFile::whole_line(Line line) const {
  const auto rest =
      std::string_view(text_).substr(static_cast<std::size_t>(line.text.data() - text_.data()));
  return rest.substr(0, rest.find_first_of("#\n"));
}

InputError TextFile::error(std::string_view cause) const {
  return InputError{fmt::format("{}: {}", name_, cause)};
}

InputError TextFile::error(int line, std::string_view cause) const {
  return InputError{fmt::format("{}:{}: {}", name_, line, cause)};
}

void check_answer_count(const TextFile& answers, std::size_t found, std::size_t wanted) {
  if (found != wanted)
    throw answers.error(
        fmt::format("the answers number {}, and the input calls for {}", found, wanted));
}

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

}  // namespace puzzlebench
