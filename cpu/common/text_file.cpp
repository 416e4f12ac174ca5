#include "cpu/common/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench {
namespace {

/// The name of the UTF-16 form that `bytes` is in, or null if it is not UTF-16. Without a
/// byte-order mark, the zero byte in a first ASCII character tells.
const char* utf16_form(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

/// Converts `text` to UTF-8 in place, and says whether it was valid.
bool convert_to_utf8(std::string& text, const char* form) {
  std::string converted(text.size() * 2, '\0');
  char* in = text.data();
  char* out = converted.data();
  std::size_t in_left = text.size();
  std::size_t out_left = converted.size();
  iconv_t converter = iconv_open("UTF-8", form);
  if (reinterpret_cast<std::ptrdiff_t>(converter) == -1) return false;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  converted.resize(converted.size() - out_left);
  text = std::move(converted);
  return in_left == 0;
}

/// Turns CRLF and a lone CR into LF.
void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool carriage_return = text[i] == '\r';
    if (carriage_return && text[i + 1] == '\n') continue;
    text[kept++] = carriage_return ? '\n' : text[i];
  }
  text.resize(kept);
}

struct CloseUnlessStandardInput {
  void operator()(std::FILE* file) const {
    if (file != stdin) static_cast<void>(std::fclose(file));
  }
};

}  // namespace

TextFile::TextFile(std::string name, std::string_view bytes)
    : name_(std::move(name)), text_(bytes) {
  if (const char* form = utf16_form(bytes); form != nullptr && !convert_to_utf8(text_, form)) {
    throw error("this is neither UTF-8 nor valid UTF-16 text");
  }
  if (text_.find('\0') != std::string::npos) throw error("this is a binary file, not text");
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
  unify_line_ends(text_);
}

TextFile TextFile::read(const std::filesystem::path& path, std::size_t most_bytes) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : printable(path.string());
  const auto unreadable = [&] {
    return InputError(
        fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, CloseUnlessStandardInput> file(
      piped ? stdin : std::fopen(path.c_str(), "rbe"));
  if (!file) throw unreadable();

  std::string bytes;
  std::array<char, 16384> chunk{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable();
    if (bytes.size() + count > most_bytes) {
      throw InputError(fmt::format("{}: larger than the limit of {}", name,
                                   format_bytes(static_cast<double>(most_bytes))));
    }
    bytes.append(chunk.data(), count);
  }
  return {name, bytes};
}

std::vector<Line> TextFile::content_lines() const {
  std::vector<Line> lines;
  int number = 0;
  for (std::string_view line : split(text_, '\n')) {
    ++number;
    line = line.substr(0, line.find('#'));
    if (line.find_first_not_of(" \t,;\"") == std::string_view::npos) continue;
    lines.push_back({number, line.substr(0, line.find_last_not_of(" \t,;") + 1)});
  }
  return lines;
}

InputError TextFile::error(std::string_view cause) const {
  return InputError{fmt::format("{}: {}", name_, cause)};
}

InputError TextFile::error(int line, std::string_view cause) const {
  return InputError{fmt::format("{}:{}: {}", name_, line, cause)};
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
