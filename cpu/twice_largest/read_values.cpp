#include "cpu/twice_largest/read_values.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/text/words.hpp"
#include "cpu/twice_largest/digits.hpp"

namespace puzzlebench::twice_largest {
namespace {

constexpr std::string_view word_ends = " \n,\t;\"#()[]";
/// No quoted number of 64 bits is longer, with all its commas.
constexpr std::size_t longest_cell = 32;

/// What has come since the last value on a line.
struct Gap {
  bool follows_a_value = false;
  std::uint64_t commas = 0;  ///< And semicolons.
  std::uint64_t tabs = 0;

  /// Beside a comma, tabs are only blanks.
  [[nodiscard]] bool holds_a_cell() const {
    return follows_a_value && (commas > 0 ? commas : tabs) > 1;
  }
};

class ValueReader {
 public:
  ValueReader(const std::string& name, const std::function<void(std::string_view)>& warn)
      : name_(name), warn_(warn) {}

  void go_to_line(int line) { line_ = line; }

  /// `piece` does not end within a word.
  void read(std::string_view piece, std::vector<std::int64_t>& values) {
    while (!piece.empty()) {
      const char next = piece[0];
      if (next == '\n') ++line_;
      if (!skips_line_) note_gap(piece);
      if (skips_line_ || next == '#') {
        skips_line_ = next != '\n';
        piece.remove_prefix(skips_line_ ? std::min(piece.find('\n'), piece.size()) : 1);
      } else if (next == '"') {
        read_quote(piece, values);
      } else if (ends_word(next)) {
        note_bracket(next);
        piece.remove_prefix(1);
      } else if (count_ == 0 && depth_ == 0 && skip_label(piece)) {
        gap_ = {};
      } else if (count_ == 0 && depth_ == 0 && starts_with_title(piece)) {
        skips_line_ = true;
      } else if (is_closed_ || !read_plain_values(piece, values)) {
        values.push_back(read_value(piece));
        ++count_;
      }
    }
  }

  void finish() const {
    if (depth_ > 0) throw error("the bracket is never closed");
  }

  bool is_last_piece = false;

 private:
  static bool ends_word(char c) {
    return c == ' ' || c == '\n' ||
           ((c < '0' || c > '9') && word_ends.find(c) != std::string_view::npos);
  }

  [[nodiscard]] InputError error(std::string_view cause) const {
    return InputError{fmt::format("{}:{}: {}", name_, line_, cause)};
  }

  void warn(std::string_view cause) const {
    if (warn_) warn_(error(cause).what());
  }

  /// A label on one number, as in `seed: 7`, is left to be taken as a title.
  static bool skip_label(std::string_view& piece) {
    const std::string_view line = piece.substr(0, piece.find_first_of("#\n"));
    const std::string_view rest = without_label(line);
    if (rest.size() == trim(line).size() || rest.empty() ||
        (rest.find_first_of("([") != 0 && is_title(line)))
      return false;
    piece.remove_prefix(static_cast<std::size_t>(rest.data() - piece.data()));
    return true;
  }

  /// Steps over a quote. If that opens a cell such as `"12,500"`, it reads the cell as one number.
  void read_quote(std::string_view& piece, std::vector<std::int64_t>& values) {
    piece.remove_prefix(1);
    const std::size_t end = std::min(piece.find_first_not_of("+-0123456789, "), piece.size());
    const std::string_view cell = trim(piece.substr(0, end));
    if (end > longest_cell || (end < piece.size() && piece[end] != '"') || cell.starts_with(','))
      return;
    const auto groups = split(cell, ',');
    const bool has_thousands =
        groups.size() > 1 && to_integer(groups[0]) &&
        groups[0].size() - groups[0].find_first_not_of("+-") <= 3 &&
        std::all_of(groups.begin() + 1, groups.end(),
                    [](std::string_view group) { return group.size() == 3 && is_digits(group); });
    const bool is_all_there_is =
        count_ == 0 && groups.size() > 2 && trim(piece.substr(end)) == "\"" && is_last_piece;
    if (!has_thousands || is_all_there_is) {
      if (has_thousands || split_words(cell).size() == 2)
        warn(fmt::format("the cell {} is taken as several numbers", quote(cell)));
      return;
    }
    const std::string digits = join_words(cell);
    std::string_view rest = digits;
    note_gap(rest);
    values.push_back(read_value(rest));
    ++count_;
    piece.remove_prefix(end);
  }

  [[nodiscard]] bool starts_with_title(std::string_view piece) const {
    const std::string_view line = piece.substr(0, piece.find_first_of("#\n"));
    if (!is_title(line) || is_missing_value(join_words(line))) return false;
    const auto words = split_words(line);
    if (words.size() > 1 && std::ranges::any_of(words, is_missing_value)) return false;
    if (std::ranges::any_of(words, [](auto word) { return to_integer(word).has_value(); }))
      warn(fmt::format("{} is taken as a title, and not as part of the list", quote(line)));
    return true;
  }

  /// A missing value would shift every later index. Separators at either end of a line are only a
  /// spreadsheet's padding.
  void note_gap(std::string_view piece) {
    const char next = piece[0];
    if (next == '\n') gap_ = {};
    if (next == ',' || next == ';') ++gap_.commas;
    if (next == '\t') ++gap_.tabs;
    const bool is_value = !ends_word(next);
    if ((is_value && gap_.holds_a_cell()) || (next == '#' && starts_with_spreadsheet_error(piece)))
      throw error(fmt::format("the number at index {} is missing", count_));
    const bool starts_number = (next >= '0' && next <= '9') || next == '-' || next == '+';
    if (starts_number && count_ == 0 && gap_.commas > 0)
      warn("the empty cell before the first number is left out of the indices");
    if (is_value) gap_ = {.follows_a_value = true};
  }

  /// Nearly all of a long list is numbers with one mark between them. Returns whether it read any.
  bool read_plain_values(std::string_view& piece, std::vector<std::int64_t>& values) {
    const std::size_t before = values.size();
    std::string_view rest = piece;
    std::uint64_t lines = 0;
    while (rest.size() > 1 + detail::bytes_looked_at) {
      const std::size_t sign = rest[0] == '-' ? 1 : 0;
      const auto [value, length] = detail::leading_digits(rest.data() + sign);
      const char mark = rest[sign + length];
      if (length == 0 || (mark != '\n' && mark != ' ' && mark != ',')) break;
      values.push_back(sign == 0 ? value : -value);
      lines += mark == '\n' ? 1 : 0;
      rest.remove_prefix(sign + length + 1);
    }
    if (values.size() == before) return false;
    const char mark = piece[piece.size() - rest.size() - 1];
    gap_ = {.follows_a_value = mark != '\n', .commas = mark == ',' ? 1U : 0U};
    line_ += lines;
    count_ += values.size() - before;
    piece = rest;
    return true;
  }

  /// Two lists in one file must not pass for one.
  void note_bracket(char c) {
    if (c == '(' || c == '[') {
      if (count_ > 0 || depth_++ > 0)
        throw error(
            "a second list begins; start it on a line of its own, in a file of up to 1 MiB");
    } else if (c == ')' || c == ']') {
      if (depth_-- == 0) throw error("the bracket was never opened");
      is_closed_ = true;
    }
  }

  std::int64_t read_value(std::string_view& piece) const {
    const bool has_plus = piece.starts_with('+') && !piece.starts_with("+-");
    std::int64_t value = 0;
    const char* const end = piece.data() + piece.size();
    const auto [after, fault] = std::from_chars(piece.data() + (has_plus ? 1 : 0), end, value);
    const bool is_whole_word = after == end || ends_word(*after);
    if (fault == std::errc{} && is_whole_word && !is_closed_) {
      piece.remove_prefix(static_cast<std::size_t>(after - piece.data()));
      return value;
    }
    const char* cause = fault == std::errc::result_out_of_range && is_whole_word
                            ? "is beyond 64 bits"
                            : "is not a whole number";
    throw error(fmt::format("{}, at index {}, {}",
                            quote(piece.substr(0, piece.find_first_of(word_ends))), count_,
                            is_closed_ ? "comes after the closing bracket" : cause));
  }

  const std::string& name_;
  const std::function<void(std::string_view)>& warn_;
  std::uint64_t line_ = 1;
  std::uint64_t count_ = 0;
  int depth_ = 0;
  Gap gap_;
  bool is_closed_ = false;
  bool skips_line_ = false;
};

}  // namespace

void read_values(TextStream& text, const std::function<void(std::span<const std::int64_t>)>& take,
                 const std::function<void(std::string_view)>& warn) {
  // A word this long is no number, or is in a comment, so it may be cut anywhere.
  constexpr std::size_t longest_word = 65536;
  ValueReader reader(text.name(), warn);
  std::vector<std::int64_t> values;
  std::string held;
  for (bool has_more = true; has_more;) {
    has_more = text.read_more(held);
    std::size_t whole = held.find_last_of(word_ends) + 1;
    if (whole > 0 && held[whole - 1] == '#') --whole;  // It may start #N/A.
    const std::size_t tail = whole - std::min(whole, longest_cell + 1);
    if (const std::size_t at = std::string_view(held).substr(tail, whole - tail).rfind('"');
        at != std::string::npos)
      whole = tail + at;  // It may open a cell that has commas.
    reader.is_last_piece = !has_more;
    if (!has_more || held.size() - whole > longest_word) whole = held.size();
    values.clear();
    reader.read(std::string_view(held).substr(0, whole), values);
    held.erase(0, whole);
    take(values);
  }
  reader.finish();
}

std::vector<std::int64_t> detail::values_on(const TextFile& file, std::span<const Line> lines,
                                            const std::function<void(std::string_view)>& warn) {
  ValueReader reader(file.name(), warn);
  std::vector<std::int64_t> values;
  for (const Line& line : lines) {
    reader.go_to_line(line.number);
    reader.is_last_piece = &line == &lines.back();
    reader.read(line.text, values);
    if (!reader.is_last_piece) reader.read("\n", values);
  }
  reader.finish();
  return values;
}

}  // namespace puzzlebench::twice_largest
