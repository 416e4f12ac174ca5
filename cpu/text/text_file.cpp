#include "cpu/text/text_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/page_buffer.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"
#include "cpu/text/text_stream.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench {

bool is_separator(const Line& line) {
  const std::size_t first = line.text.find_first_not_of(" \t\"");
  return first != std::string_view::npos && line.text.substr(first).starts_with(batch_separator) &&
         is_blank(line.text.substr(first + batch_separator.size()));
}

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
  reserve_in_parallel(file.text_, size);
  for (bool has_more = true; has_more; check_size(stream.bytes_read())) {
    has_more = stream.read_more(file.text_, most_bytes);
    // Doubling would copy a long pipe again and again, while untouched pages cost nothing.
    if (size == 0 && file.text_.size() > most_bytes / 16)
      file.text_.reserve(most_bytes + TextStream::piece_bytes);
  }
  return file;
}

TextFile TextFile::part(int first_line, std::string_view text) const {
  TextFile piece(name_, "");
  piece.text_ = text;
  piece.lines_before_ = first_line - 1;
  return piece;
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
    line.text = before_comment(line);
    if (is_blank(line.text)) return;
    if (lines.size() == most_lines)
      throw error(line.number, fmt::format("this is past the limit of {} lines", most_lines));
    lines.push_back({line.number, line.text.substr(0, line.text.find_last_not_of(" \t,;") + 1)});
  });
  return lines;
}

std::map<int, std::string> TextFile::notes(
    std::string_view key, const std::function<bool(std::string_view)>& is_value) const {
  std::map<int, std::string> values;
  if (std::ranges::none_of(std::string_view(":=#"),
                           [&](char mark) { return text_.find(mark) != std::string::npos; }))
    return values;
  const auto tidied = [](std::string_view value) {
    return to_lower(trim(value.substr(0, value.find_last_not_of(" \t,;\"") + 1)));
  };
  for_each_line([&](Line line) {
    const std::string_view comment = line.text.substr(line.text.find('#') + 1);
    if (const std::size_t colon = comment.find_first_of(":="); colon != std::string_view::npos) {
      if (to_lower(join_words(comment.substr(0, colon))) == key)
        values[line.number] = tidied(comment.substr(colon + 1));
    } else if (comment.size() < line.text.size()) {
      std::string rest = ' ' + tidied(comment) + ' ';
      const std::size_t at = rest.find(fmt::format(" {} ", key));
      if (at == std::string::npos) return;
      rest = trim(rest.erase(at, key.size() + 1));
      if (rest.starts_with("at ")) rest.erase(0, 3);
      if (is_value(rest)) values[line.number] = rest;
    }
  });
  return values;
}

void TextFile::refuse_binary() const {
  constexpr std::size_t bytes_looked_at = 4096;
  // Text may have tabs, line ends and page breaks, DOS's end of file and a terminal's escapes.
  const auto is_binary = [](char mark) {
    return (mark > 0 && mark < '\t') || (mark > '\r' && mark < '\x1a') ||
           (mark > '\x1b' && mark < ' ');
  };
  if (std::ranges::any_of(part(1, std::string_view(text_).substr(0, bytes_looked_at)).uncommented(),
                          is_binary))
    throw error("this is a binary file, not text");
}

std::string_view TextFile::before_comment(Line line) const {
  const std::size_t comment = std::min(line.text.find('#'), line.text.size());
  if (starts_with_spreadsheet_error(line.text.substr(comment)))
    throw error(line.number,
                "a cell holds a spreadsheet's error, " + quote(line.text.substr(comment)));
  line.text = line.text.substr(0, comment);
  check_length(line);
  return line.text;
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
  InputError fault(fmt::format("{}:{}: {}", name_, line, cause));
  fault.line = line;
  return fault;
}

void check_answer_count(const TextFile& answers, std::size_t found, std::size_t wanted) {
  if (found != wanted)
    throw answers.error(
        fmt::format("the answers number {}, and the input calls for {}", found, wanted));
}

}  // namespace puzzlebench
