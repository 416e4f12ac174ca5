#include "cpu/twice_largest/read_values.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/words.hpp"
#include "cpu/twice_largest/digits.hpp"

namespace puzzlebench::twice_largest {
namespace {

constexpr std::string_view word_ends = " \n,\t;\"#()[]";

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
  ValueReader(const TextStream& text, const std::function<void(std::string_view)>& warn)
      : text_(text), warn_(warn) {}

  /// `piece` does not end within a word.
  void read(std::string_view piece, std::vector<std::int64_t>& values) {
    while (!piece.empty()) {
      const char next = piece[0];
      if (next == '\n') ++line_;
      if (!skips_line_) note_gap(piece);
      if (skips_line_ || next == '#') {
        skips_line_ = next != '\n';
        piece.remove_prefix(skips_line_ ? std::min(piece.find('\n'), piece.size()) : 1);
      } else if (ends_word(next)) {
        note_bracket(next);
        piece.remove_prefix(1);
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

 private:
  static bool ends_word(char c) {
    return c == ' ' || c == '\n' ||
           ((c < '0' || c > '9') && word_ends.find(c) != std::string_view::npos);
  }

  [[nodiscard]] InputError error(std::string_view cause) const {
    return InputError{fmt::format("{}:{}: {}", text_.name(), line_, cause)};
  }

  [[nodiscard]] bool starts_with_title(std::string_view piece) const {
    const std::string_view line = piece.substr(0, piece.find_first_of("#\n"));
    const std::string all = to_lower(join_words(line));
    if (!is_title(line) || all == "nan" || all == "na" || all == "inf" || all == "null")
      return false;
    if (warn_ && std::ranges::any_of(split_words(line),
                                     [](auto word) { return to_integer(word).has_value(); }))
      warn_(error(fmt::format("{} is taken as a title, and not as part of the list", quote(line)))
                .what());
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
    if (starts_number && count_ == 0 && gap_.commas > 0 && warn_)
      warn_(error("the empty cell before the first number is left out of the indices").what());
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
        throw error("a second list begins, and there can be only one");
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

  const TextStream& text_;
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
  ValueReader reader(text, warn);
  std::vector<std::int64_t> values;
  std::string held;
  for (bool has_more = true; has_more;) {
    has_more = text.read_more(held);
    std::size_t whole = held.find_last_of(word_ends) + 1;
    if (whole > 0 && held[whole - 1] == '#') --whole;  // It may start #N/A.
    if (!has_more || held.size() - whole > longest_word) whole = held.size();
    values.clear();
    reader.read(std::string_view(held).substr(0, whole), values);
    held.erase(0, whole);
    take(values);
  }
  reader.finish();
}

}  // namespace puzzlebench::twice_largest
