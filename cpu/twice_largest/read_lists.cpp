// A list may be larger than memory, so this reader streams, and does not use Grammar. It shares the
// rules for titles, labels and separators.
#include "cpu/twice_largest/read_lists.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/text/titles.hpp"
#include "cpu/text/words.hpp"
#include "cpu/twice_largest/bulk.hpp"
#include "cpu/twice_largest/digits.hpp"
#include "cpu/twice_largest/doubts.hpp"

namespace puzzlebench::twice_largest {
namespace {

using detail::Layout;
using Values = std::vector<std::int64_t>;

constexpr std::string_view word_ends = " \n,\t;\"#()[]{}";
/// A title, a label or a word is judged by this much of its line.
constexpr std::size_t sight = 4096;
constexpr std::size_t values_at_a_time = 4096;
constexpr std::size_t bytes_per_thread = std::size_t{256} << 10U;

bool ends_word(char mark) { return word_ends.find(mark) != std::string_view::npos; }
bool opens_list(std::string_view text) { return text.find_first_of("([{") == 0; }

/// Whether it reads like 12,500.
bool has_thousands(std::string_view cell) {
  const auto groups = split(cell, ',');
  return groups.size() > 1 && to_integer(groups[0]) &&
         groups[0].size() - groups[0].find_first_not_of("+-") <= 3 &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3 && is_digits(group); });
}

bool has_several(std::string_view line) {
  const std::string_view cell = trim(line.substr(0, line.find_last_not_of(" \t,;") + 1));
  return split_words(line).size() > 1 &&
         !(cell.starts_with('"') && has_thousands(cell.substr(1, cell.size() - 2)));
}

class ListScanner {
 public:
  ListScanner(TextStream& text, Form form, const TakeValues& take)
      : text_(text), form_(form), take_(take) {}

  void read() {
    for (look_ahead(); !rest_.empty(); look_ahead()) {
      if (is_line_new_) {
        start_line();
      } else if (list_.is_closed || !(read_in_bulk() || read_plain_values())) {
        read_one_thing();
      }
    }
    end_row();
    if (form_ == Form::counted) {
      share_out();
      return;
    }
    if (!header_.empty() && list_.size == 0 && lists_ > 0)
      throw error("there is no list below the title");
    const bool is_double_spaced =
        is_parted_by_blank_ && blank_lines_ > 0 && !has_two_lines_together_;
    if (is_double_spaced)
      throw error(
          "a blank line follows every line, so they could be several lists or one; put a line --- "
          "between them, or give --input list");
    const std::uint64_t last_size = list_.size;
    if (list_.size > 0 || list_.is_bracketed || lists_ == 0) end_list();
    if (promised_ && *promised_ != lists_ && (lists_ > 1 || *promised_ != last_size))
      throw error(fmt::format("the count at the top promises {} lists, and the file has {}",
                              *promised_, lists_));
  }

 private:
  /// What is known of the list that is being read.
  struct List {
    std::uint64_t size = 0;
    std::uint64_t first_line = 0;
    bool is_bracketed = false;
    bool is_closed = false;
    bool is_in_object = false;
    bool has_remark_above = false;
    std::uint64_t next_bulk = values_at_a_time;  ///< The size at which to try reading in bulk.
    detail::Commas commas;
    Layout layout;
  };

  /// What has come on this line, and since its last value.
  struct Row {
    std::uint64_t width = 0;
    std::int64_t first = 0;
    std::uint64_t commas = 0;  ///< And semicolons.
    std::uint64_t tabs = 0;
    bool is_padded = false;
  };

  [[nodiscard]] InputError error(std::string_view cause, std::uint64_t line = 0) const {
    return InputError{fmt::format("{}:{}: {}", text_.name(), line > 0 ? line : line_, cause)};
  }
  [[nodiscard]] InputError missing() const {
    return error(fmt::format("the number at index {} is missing", list_.size));
  }

  void look_ahead() {
    if (rest_.size() >= 2 * sight || !has_more_) return;
    held_.erase(0, held_.size() - rest_.size());
    while (has_more_ && held_.size() < 2 * sight)
      has_more_ = text_.read_more(held_, arena_threads() * bytes_per_thread);
    rest_ = held_;
  }

  /// The start of `text`, up to any comment or the end of the line.
  static std::string_view line_in(std::string_view text) {
    text = text.substr(0, std::min(sight, text.substr(0, sight).find('\n')));
    return text.substr(0, text.find('#'));
  }

  void skip_line() {
    while (rest_.find('\n') == std::string_view::npos && has_more_) {
      rest_ = {};
      look_ahead();
    }
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  }

  /// Decides what the line is, and whether it starts another list.
  void start_line() {
    is_line_new_ = false;
    const std::string_view line = line_in(rest_);
    if (examples_.leaves_out(line)) {
      skip_line();
      return;
    }
    if (is_blank(line)) {
      note_blank_or_comment(line);
      return;
    }
    const Remark remark = std::exchange(remark_, Remark::other);
    const bool follows_gap = std::exchange(blank_lines_, 0) > 0;
    has_two_lines_together_ = has_two_lines_together_ || (!follows_gap && list_.size > 0);
    if (list_.is_bracketed && (!list_.is_closed || list_.is_in_object)) return;
    if (form_ != Form::list && is_separator({0, line})) {
      break_list();
      skip_line();
      return;
    }
    const std::string_view data = without_label(line);
    const bool has_label = data.size() < trim(line).size();
    if (opens_list(data) || (has_label && has_several(data) && !is_title(data, ""))) {
      if (opens_list(data)) take_count_above();
      break_list();
      rest_.remove_prefix(static_cast<std::size_t>(data.data() - rest_.data()));
    } else if ((list_.size == 0 || follows_gap || list_.is_closed || is_heading(line)) &&
               is_title_line(line)) {
      break_list();
      header_ = line;
      skip_line();
    } else if (list_.size > 0 && form_ == Form::automatic && !row_ended_in_comma_) {
      go_on_or_end_list(line, follows_gap, remark);
    }
    if (list_.size == 0 && remark != Remark::other) list_.has_remark_above = true;
  }

  void note_blank_or_comment(std::string_view line) {
    if (trim(line) == R"("")") throw missing();
    if (rest_.substr(line.size()).starts_with('#')) {
      remark_ =
          std::max(remark_, kind_of_remark(rest_.substr(0, std::min(sight, rest_.find('\n')))));
    } else {
      ++blank_lines_;
    }
  }

  /// For a line of values, when the list has some already.
  void go_on_or_end_list(std::string_view line, bool follows_gap, Remark remark) {
    if (remark == Remark::title) {
      end_list();
    } else if (follows_gap) {
      cross_gap(line);
    }
    if (remark != Remark::other && list_.has_remark_above) throw error(doubt_about_remark);
  }

  /// A lone number above the first list in brackets is a count.
  void take_count_above() {
    if (form_ != Form::automatic || lists_ > 0 || list_.size != 1 || list_.is_bracketed) return;
    promised_ = values_[0];
    values_.clear();
    list_ = {};
  }

  /// Decides whether the blank line above `line` ends a list.
  void cross_gap(std::string_view line) {
    const bool was_wide = list_.layout.has_several_on_a_line();
    if (!list_.is_closed && was_wide != has_several(line))
      throw error(
          "the blank line could part two lists, or be a slip within one; replace it with a line "
          "---, or remove it",
          line_ - 1);
    is_parted_by_blank_ = is_parted_by_blank_ || (was_wide && !list_.is_closed);
    if (was_wide || list_.is_closed) end_list();
  }

  [[nodiscard]] bool is_title_line(std::string_view line) const {
    if (std::ranges::any_of(line, [](char mark) { return mark > 0 && mark < '\t'; })) return false;
    const std::size_t end = rest_.substr(0, sight).find('\n');
    return is_title(line, end == std::string_view::npos ? "" : line_in(rest_.substr(end + 1)));
  }

  void break_list() {
    if (form_ == Form::automatic && (list_.size > 0 || list_.is_bracketed)) end_list();
  }

  /// The marks after the next number, if the list so far lets many more be read with no look at
  /// each.
  [[nodiscard]] std::string_view steady_separator() const {
    const std::size_t end = rest_.substr(0, sight).find_first_not_of("-0123456789");
    if (end == 0 || end == std::string_view::npos || form_ == Form::counted) return "";
    const std::string_view separator =
        rest_.substr(end, rest_.substr(end).starts_with(", ") ? 2 : 1);
    if (separator == "\n")
      return row_.width == 0 && row_.commas == 0 && !is_joined_ ? separator : "";
    if (row_.width == 0 || holds_a_cell()) return "";
    if (separator == ",") return is_joined_ && list_.commas.is_settled() ? separator : "";
    return !is_joined_ && (separator == " " || separator == "\t" || separator == ", ") ? separator
                                                                                       : "";
  }

  /// Returns whether it read any.
  bool read_in_bulk() {
    if (list_.size < list_.next_bulk || (rest_[0] != '-' && !is_digits(rest_.substr(0, 1))))
      return false;
    const std::string_view separator = steady_separator();
    const auto [count, bytes] =
        separator.empty() ? detail::Bulk{} : detail::read_bulk(rest_, separator, bulk_);
    rest_.remove_prefix(bytes);
    // Where the list is irregular, ever fewer tries are made.
    if (rest_.size() > sight) list_.next_bulk = 2 * (list_.size + count);
    if (count == 0) return false;
    hand_over(/*ends_list=*/false);
    const std::span values(bulk_.data(), count);
    list_.layout.add_values(values);
    take_(values, /*ends_list=*/false);
    list_.size += count;
    if (separator != ",") list_.commas.add(0, /*starts_with_zero=*/false, /*is_joined=*/false);
    if (separator == "\n") {
      list_.layout.add_column(count);
      line_ += count;
      row_ = {};
      is_line_new_ = true;
      row_ended_in_comma_ = false;
    } else {
      row_ = {row_.width + count, row_.first, separator[0] == ',' ? 1U : 0U,
              separator == "\t" ? 1U : 0U, row_.is_padded};
    }
    return true;
  }

  [[nodiscard]] bool is_at_number() const {
    const std::size_t first = rest_.starts_with('-') ? 1 : 0;
    return rest_.size() > first && rest_[first] >= '0' && rest_[first] <= '9';
  }

  /// Nearly all of a long list is numbers with one mark between them. Returns whether it read any.
  bool read_plain_values() {
    if (row_.width == 0 ? row_.commas > 0 : holds_a_cell()) return false;
    const std::uint64_t before = list_.size;
    while (rest_.size() > detail::bytes_looked_at + (has_more_ ? sight : 1) &&
           (list_.size == before || list_.size != list_.next_bulk)) {
      const std::size_t sign = rest_[0] == '-' ? 1 : 0;
      const auto [value, length] = detail::leading_digits(rest_.data() + sign);
      const char mark = rest_[sign + length];
      if (length == 0 || (mark != '\n' && mark != ' ' && mark != ',' && mark != '\t')) break;
      add(sign == 0 ? value : -value, length, rest_[sign] == '0', sign == 0);
      rest_.remove_prefix(sign + length + 1);
      is_joined_ = mark == ',';
      row_.commas = mark == ',' ? 1 : 0;
      row_.tabs = mark == '\t' ? 1 : 0;
      if (mark != '\n') continue;
      row_ended_in_comma_ = false;
      end_line();
      // A line of a column needs no second look.
      if (!is_at_number()) break;
      is_line_new_ = false;
      has_two_lines_together_ = true;
    }
    return list_.size != before;
  }

  void read_one_thing() {
    const char next = rest_[0];
    if (next == '#') {
      if (starts_with_spreadsheet_error(rest_)) throw missing();
      skip_line();
    } else if (ends_word(next)) {
      read_mark(next);
    } else {
      read_value();
    }
  }

  void read_mark(char next) {
    const bool was_joined = std::exchange(is_joined_, false);
    rest_.remove_prefix(1);
    row_.commas += next == ',' || next == ';' ? 1 : 0;
    row_.tabs += next == '\t' ? 1 : 0;
    if (next == '\n') {
      const bool goes_on = row_.width > 0 && row_.commas == 1;
      if (row_.width > 0) row_ended_in_comma_ = goes_on;
      end_line();
      is_joined_ = was_joined && goes_on && list_.commas.is_in_run();
    } else if (next == '"') {
      read_quoted();
    } else if (opens_list({&next, 1})) {
      open_bracket(next);
    } else if (next == '}' && list_.is_closed && list_.is_in_object) {
      list_.is_in_object = false;
    } else if (next == ')' || next == ']' || next == '}') {
      if (!list_.is_bracketed || std::exchange(list_.is_closed, true))
        throw error("the bracket was never opened");
    }
  }

  void open_bracket(char bracket) {
    if (list_.size > 0 || list_.is_bracketed)
      throw error(form_ == Form::automatic ? "a second list begins; start it on a line of its own"
                                           : "a second list begins; leave out --input");
    list_.is_bracketed = true;
    list_.is_in_object = bracket == '{' && trim(rest_.substr(0, sight)).starts_with('"');
    if (!list_.is_in_object) return;
    const std::string_view key = rest_.substr(0, rest_.substr(0, sight).find('[') + 1);
    std::string plain = join_words(key);
    std::erase(plain, '\n');
    if (plain != "values:[") throw error("the JSON must have one key, values, with a list");
    line_ += static_cast<std::uint64_t>(std::ranges::count(key, '\n'));
    rest_.remove_prefix(key.size());
  }

  /// After a quote that opens a cell such as `"12,500"`, it reads the cell as one number.
  void read_quoted() {
    const std::size_t end = rest_.substr(0, sight).find_first_not_of("+-0123456789, ");
    is_quoted_ = !is_quoted_;
    if (!is_quoted_ || end == std::string_view::npos || rest_[end] != '"') return;
    const std::string_view cell = trim(rest_.substr(0, end));
    if (cell.empty() && row_.width > 0 && row_.commas + row_.tabs == 0) throw missing();
    const bool is_all_there_is = list_.size == 0 && !has_more_ && trim(rest_.substr(end)) == "\"";
    const auto groups = split(cell, ',').size();
    if (has_thousands(cell)
            ? is_all_there_is && groups > 2
            : groups == 2 && cell.find(' ') == std::string_view::npos && !is_all_there_is)
      throw error(
          fmt::format("the commas in {} could be inside one number, or part several; remove the "
                      "quotes or the commas",
                      quote(cell)));
    if (!has_thousands(cell)) return;
    add(value_of(join_words(cell)), 0, false, false);
    rest_.remove_prefix(end);
  }

  void read_value() {
    const std::string_view word =
        rest_.substr(0, std::min(sight, rest_.substr(0, sight).find_first_of(word_ends)));
    const std::size_t sign = word[0] == '-' || word[0] == '+' ? 1 : 0;
    add(value_of(word), word.size() - sign, word.substr(sign).starts_with('0'), sign == 0);
    rest_.remove_prefix(word.size());
    is_joined_ = rest_.starts_with(',');
    row_.commas = is_joined_ ? 1 : 0;
    rest_.remove_prefix(row_.commas);
  }

  /// A missing value would shift every later index. Beside a comma, tabs are only blanks.
  [[nodiscard]] bool holds_a_cell() const {
    return (row_.commas > 0 ? row_.commas : row_.tabs) > 1;
  }

  [[nodiscard]] std::int64_t value_of(std::string_view word) {
    if (row_.width > 0 && holds_a_cell()) throw missing();
    row_.is_padded = row_.is_padded || (row_.width == 0 && row_.commas > 0 && list_.size == 0);
    row_.commas = 0;
    row_.tabs = 0;
    const std::string_view digits =
        word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool is_whole_word = end == digits.data() + digits.size();
    if (fault == std::errc{} && is_whole_word && !list_.is_closed) return value;
    const char* cause = fault == std::errc::result_out_of_range && is_whole_word
                            ? "is beyond 64 bits"
                            : "is not a whole number";
    const bool may_be_title = (list_.size == 0 || row_.width == 0) && !list_.is_bracketed &&
                              is_letter(word[0]) && !is_missing_value(word);
    const char* const advice = list_.size == 0
                                   ? "; if the line is a title, start it with #"
                                   : "; if the line is a title, put a blank line above it";
    throw error(fmt::format("{}, at index {}, {}{}", quote(word), list_.size,
                            list_.is_closed ? "comes after the closing bracket" : cause,
                            may_be_title ? advice : ""));
  }

  void add(std::int64_t value, std::size_t digits, bool starts_with_zero, bool is_unsigned) {
    list_.commas.add(is_unsigned || !is_joined_ ? digits : 0, starts_with_zero, is_joined_);
    if (row_.width++ == 0) row_.first = value;
    if (list_.size++ == 0) list_.first_line = line_;
    if (values_.size() == values_at_a_time && form_ != Form::counted)
      hand_over(/*ends_list=*/false);
    values_.push_back(value);
  }

  void end_row() {
    if (row_.is_padded && row_.width > 1 && form_ == Form::automatic)
      throw error(
          "the empty cell before the first number could be a missing value or a margin; fill it, "
          "or give --input list");
    if (row_.width > 0) list_.layout.add_row(row_.width, row_.first);
    if (row_.width > 0 && form_ == Form::counted) widths_.push_back(row_.width);
    row_ = {};
  }

  void end_line() {
    end_row();
    ++line_;
    is_line_new_ = true;
    is_quoted_ = false;
  }

  void hand_over(bool ends_list) {
    list_.layout.add_values(values_);
    if (ends_list && form_ == Form::automatic) {
      auto doubt = list_.is_bracketed ? std::nullopt : list_.layout.doubt(header_);
      if (!doubt) doubt = list_.commas.doubt();
      if (doubt) throw error(*doubt, list_.first_line);
    }
    take_(values_, ends_list);
    values_.clear();
  }

  void end_list() {
    if (list_.is_bracketed && (!list_.is_closed || list_.is_in_object))
      throw error("the bracket is never closed");
    hand_over(/*ends_list=*/true);
    ++lists_;
    list_ = {};
    header_.clear();
    is_joined_ = false;
  }

  /// After a judge's count come as many numbers, or as many lists: a line each, or each after its
  /// length.
  void share_out() {
    list_.layout.add_values(values_);
    const Layout::Count count = list_.layout.count();
    if (count == Layout::Count::nothing)
      throw error("the first number counts neither the numbers after it nor their lists",
                  list_.first_line);
    std::size_t row = 0;
    for (auto rest = std::span(values_).subspan(1); !rest.empty();) {
      std::size_t size = count == Layout::Count::lines ? widths_[++row] : rest.size();
      if (count == Layout::Count::lengths) size = std::exchange(rest, rest.subspan(1))[0];
      take_(std::exchange(rest, rest.subspan(size)).first(size), /*ends_list=*/true);
    }
  }

  TextStream& text_;
  Form form_;
  const TakeValues& take_;
  std::string held_;
  std::string_view rest_;  ///< The end of `held_`, which has not been read.
  bool has_more_ = true;
  std::uint64_t line_ = 1;
  bool is_line_new_ = true;
  WorkedExamples examples_;

  List list_;
  Values values_;  ///< The list's, since they were last handed over.
  Values bulk_;
  std::string header_;
  Row row_;
  bool is_joined_ = false;  ///< Whether only a comma has come since the last digit.
  bool is_quoted_ = false;
  bool row_ended_in_comma_ = false;
  std::vector<std::uint64_t> widths_;  ///< Of every row, if they are counted.

  std::uint64_t lists_ = 0;
  std::optional<std::uint64_t> promised_;
  std::uint64_t blank_lines_ = 0;  ///< Since the last line that said something.
  Remark remark_ = Remark::other;  ///< Likewise, the comment that is most like a title.
  bool has_two_lines_together_ = false;
  bool is_parted_by_blank_ = false;  ///< Whether a blank line alone has ended a list.
};

}  // namespace

void read_lists(TextStream& text, Form form, const TakeValues& take) {
  ListScanner(text, form, take).read();
}

std::vector<Values> read_lists(TextStream& text, Form form) {
  std::vector<Values> lists(1);
  read_lists(text, form, [&](std::span<const std::int64_t> values, bool ends_list) {
    lists.back().insert(lists.back().end(), values.begin(), values.end());
    if (ends_list) lists.emplace_back();
  });
  lists.pop_back();
  return lists;
}

}  // namespace puzzlebench::twice_largest
