#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/samegame/formats.hpp"
#include "cpu/text/sections.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::samegame {
namespace {

using Words = std::vector<std::string_view>;

bool is_letter(char mark) { return (mark | 0x20) >= 'a' && (mark | 0x20) <= 'z'; }
bool is_digit(char mark) { return mark >= '0' && mark <= '9'; }

constexpr std::string_view zero_advice = "if 0 is a colour, give --input codingame";

/// Checks a size before anything is allocated, and that the cells are at rest.
class BoardBuilder {
 public:
  BoardBuilder(const TextFile& file, int line, std::int64_t height, std::int64_t width)
      : file_(file) {
    if (height < 1 || width < 1)
      throw file.error(line, fmt::format("a board cannot be {} by {}", height, width));
    if (height > max_side || width > max_side || height * width > max_board_cells) {
      throw file.error(
          line, fmt::format("a board of {} by {} is over the limit of {} a side and {} cells",
                            height, width, max_side, max_board_cells));
    }
    height_ = static_cast<int>(height);
    columns_.resize(width);
  }

  /// Cells come row by row from the top.
  void add(int line, std::size_t col, Colour colour) {
    if (colour != 0) {
      columns_[col].push_back(colour);
    } else if (!columns_[col].empty()) {
      throw file_.error(
          line,
          fmt::format("column {} has an empty cell under a full one; let the cells fall first{}",
                      col, advice));
    }
  }

  Board finish(int last_line, Rules rules) {
    for (Board::Column& column : columns_) std::ranges::reverse(column);
    if (columns_close(rules) && !std::ranges::is_partitioned(
                                    columns_, [](const auto& column) { return !column.empty(); })) {
      throw file_.error(
          last_line,
          fmt::format(
              "an empty column is left of a full one, which the {} rules would have closed{}",
              rules_names[rules], advice));
    }
    return {height_, std::move(columns_), rules};
  }

  std::string advice;  ///< It ends any message about cells that are not at rest.

 private:
  const TextFile& file_;
  int height_ = 0;
  std::vector<Board::Column> columns_;
};

struct Header {
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::int64_t colours = max_colours;
};

/// Reads `5x5c3s2:2,1,2,...`, a game ID from Simon Tatham's Same Game.
Board board_of_id(const TextFile& file, int line, const TathamId& id, std::optional<Rules> rules) {
  const auto number_after = [&](char letter, std::int64_t value) {
    const std::string& text = id.options;
    if (const std::size_t at = text.find(letter); at != std::string::npos)
      std::from_chars(text.data() + at + 1, text.data() + text.size(), value);
    return value;
  };
  const std::int64_t scoring = number_after('s', 2);
  const Words cells = split_words(id.cells);
  id.check_cell_count(cells.size(), file, line);
  if (scoring != 1 && scoring != 2)
    throw file.error(line, "the scoring in a game ID must be s1 or s2");

  BoardBuilder builder(file, line, id.height, id.width);
  const std::int64_t most = std::min<std::int64_t>(number_after('c', max_colours), max_colours);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::int64_t colour = to_integer(cells[i]).value_or(-1);
    if (colour < 0 || colour > most)
      throw file.error(line, fmt::format("the cell {} is not from 0 to {}", quote(cells[i]), most));
    builder.add(line, i % id.width, static_cast<Colour>(colour));
  }
  return builder.finish(line, rules.value_or(scoring == 1 ? Rules::tatham_s1 : Rules::tatham));
}

std::optional<Header> header_on(const Line& line) {
  const Words words = split_words(line.text);
  if (words.size() != 3) return std::nullopt;
  const auto height = to_integer(words[0]);
  const auto width = to_integer(words[1]);
  const auto colours = to_integer(words[2]);
  return height && width && colours ? std::optional(Header{*height, *width, *colours})
                                    : std::nullopt;
}

class GridReader {
 public:
  GridReader(const TextFile& file, Lines lines, InputForm form, const Warn& warn)
      : file_(file), lines_(lines), form_(form), warn_(warn) {}

  Board read(Rules rules) {
    const int first_line = lines_[0].number;
    if (has_header()) {
      header_ = header_on(lines_[0]);
      lines_ = lines_.subspan(1);
    }
    const Header size = header_.value_or(
        Header{std::ssize(lines_), lines_.empty() ? 0 : std::ssize(cells_on(lines_[0]))});
    BoardBuilder builder(file_, first_line, size.height, size.width);
    if (size.colours < 1 || size.colours > max_colours) {
      throw file_.error(first_line, fmt::format("there must be 1 to {} colours, not {}",
                                                max_colours, size.colours));
    }
    for (std::int64_t row = 0; row < std::ssize(lines_); ++row) {
      const Line& line = lines_[row];
      if (row == size.height)
        throw file_.error(
            line.number,
            fmt::format("the header promises {} rows, and this is one more", size.height));
      const Words cells = cells_on(line);
      if (std::ssize(cells) != size.width) {
        throw file_.error(line.number,
                          fmt::format("the row has {} cells, and {} has {}", cells.size(),
                                      header_ ? "the header" : "the first row", size.width));
      }
      for (std::size_t col = 0; col < cells.size(); ++col) {
        const Colour colour = colour_of(line.number, cells[col], size.colours);
        if (colour == 0 && cells[col] == "0" && !std::exchange(has_zeros_, true))
          builder.advice = fmt::format(", or, {}", zero_advice);
        highest_ = std::max(highest_, colour);
        builder.add(line.number, col, colour);
      }
    }
    const int last_line = lines_.empty() ? first_line : lines_.back().number;
    if (std::ssize(lines_) < size.height) {
      throw file_.error(last_line,
                        fmt::format("the header promises {} rows, and the grid ends after {}",
                                    size.height, lines_.size()));
    }
    warn_of_zeros(first_line);
    return builder.finish(last_line, rules);
  }

 private:
  /// With no header, or one whose last colour is not used, the colours may count from 0.
  void warn_of_zeros(int line) const {
    if (form_ != InputForm::automatic || !has_zeros_ || (header_ && highest_ == header_->colours))
      return;
    warn_(file_
              .error(line, fmt::format("0 is taken as an empty cell, as --input {} would say; {}",
                                       header_ ? "header" : "grid", zero_advice))
              .what());
  }

  /// Three numbers on the first line are a header, unless every line is three numbers and they
  /// could be a row too. A header that fits such a grid exactly is the original program's format,
  /// and is taken as one, with a warning.
  [[nodiscard]] bool has_header() const {
    if (form_ == InputForm::grid) return false;
    const std::optional<Header> header = header_on(lines_[0]);
    if (form_ == InputForm::codingame)
      return header && lines_.size() > 1 && header->width != 3 && !header_on(lines_[1]) &&
             std::ssize(cells_on(lines_[1])) != 3;
    if (form_ == InputForm::header && !header)
      throw file_.error(lines_[0].number, "expected a header: rows, columns and colours");
    if (form_ == InputForm::header || !header) return header.has_value();
    const bool could_be_row =
        std::ranges::all_of(lines_, [](const Line& line) { return header_on(line).has_value(); }) &&
        std::max({header->height, header->width, header->colours}) <= max_colours;
    if (!could_be_row) return true;
    if (header->width == 3 && header->height == std::ssize(lines_) - 1) {
      warn_(file_
                .error(lines_[0].number,
                       "taking this for a header; if it is a row of the grid, give --input grid")
                .what());
      return true;
    }
    throw file_.error(lines_[0].number,
                      fmt::format("as a header this promises {} rows of {} cells, which do not "
                                  "follow; if it is a row of the grid, give --input grid",
                                  header->height, header->width));
  }

  /// Letters may stand side by side, and so may digits where a header gives the width.
  [[nodiscard]] Words cells_on(const Line& line) const {
    Words words = split_words(line.text);
    if (words.size() != 1 || words[0].size() < 2) return words;
    const std::string_view run = words[0];
    if (std::ranges::all_of(run, is_digit) || run[0] == '-') {
      const bool could_be_colour =
          run[0] != '0' && to_integer(run).value_or(max_colours + 1) <= max_colours;
      if (header_ ? header_->width == 1 : form_ != InputForm::automatic && could_be_colour)
        return words;
      if (!header_ && could_be_colour && &line == lines_.data()) {
        throw file_.error(
            line.number,
            fmt::format("{} may be one cell or several; add a header, or put spaces between cells",
                        quote(run)));
      }
    }
    words.clear();
    for (std::size_t i = 0; i < run.size(); ++i) words.push_back(run.substr(i, 1));
    return words;
  }

  Colour colour_of(int line, std::string_view cell, std::int64_t colours) {
    if (cell == ".") return 0;
    if (cell.size() == 1 && is_letter(cell[0]) && !has_numbers_) {
      Colour& colour = by_letter_[(cell[0] | 0x20) - 'a'];
      if (colour == 0) colour = ++letters_;
      if (colour > colours)
        throw file_.error(line, fmt::format("the letter {} makes more than the header's {} colours",
                                            quote(cell), colours));
      return colour;
    }
    const std::int64_t lowest = form_ == InputForm::codingame ? -1 : 0;
    const std::int64_t number = to_integer(cell).value_or(lowest - 1);
    if (number < lowest || number > colours + lowest) {
      throw file_.error(
          line,
          fmt::format("the cell {} is not from {} to {}{}", quote(cell), lowest, colours + lowest,
                      cell == "-1" ? "; for CodinGame's form, give --input codingame" : ""));
    }
    has_numbers_ = has_numbers_ || number != lowest;
    if (has_numbers_ && letters_ > 0)
      throw file_.error(line,
                        fmt::format("the cell {} is a number in a grid of letters", quote(cell)));
    return static_cast<Colour>(number - lowest);
  }

  const TextFile& file_;
  Lines lines_;
  InputForm form_;
  const Warn& warn_;
  std::optional<Header> header_;
  std::array<Colour, 26> by_letter_{};
  Colour letters_ = 0;
  Colour highest_ = 0;
  bool has_numbers_ = false;
  bool has_zeros_ = false;
};

/// A title has words. One word over a grid of letters could be a row, and is taken for one.
bool is_title_over(const Line& line, const Line& next) {
  const auto is_word = [](std::string_view word) {
    return word.size() > 1 && is_letter(word[0]) && is_letter(word[1]);
  };
  const Words words = split_words(line.text);
  if (std::ranges::none_of(words, is_word)) return false;
  const Words below = split_words(next.text);
  if (words.size() > 1) return words.size() != below.size() || !is_faulty_row(words);
  const bool is_as_wide = below.size() == 1 && below[0].size() == words[0].size();
  if (is_as_wide && 2 * std::ranges::count_if(words[0], is_digit) >= std::ssize(words[0]))
    return false;
  return words[0].ends_with(':') ||
         std::ranges::any_of(next.text, [](char mark) { return is_digit(mark) && mark != '0'; });
}

/// The lines of the first board. An ID has one, and a header says how many are its own.
Lines first_board_in(Lines lines, InputForm form) {
  if (tatham_id_in(lines[0].text)) return lines.first(1);
  const std::optional<Header> header = header_on(lines[0]);
  if (!header || form == InputForm::grid || header->height < 1 ||
      header->height >= std::ssize(lines) - 1)
    return lines;
  const bool may_be_rows = form != InputForm::header && header_on(lines[1]);
  const auto end = static_cast<std::size_t>(header->height) + 1;
  return header_on(lines[end]) && !may_be_rows ? lines.first(end) : lines;
}

}  // namespace

std::vector<Board> read_boards(const TextFile& file, InputForm form, std::optional<Rules> rules,
                               const std::function<void(std::string_view)>& warn) {
  refuse_other_formats(file);
  const Rules usual = form == InputForm::codingame ? Rules::standard : Rules::gravity;
  const auto read = [&](Lines rest, const Warn& note) {
    if (rest.size() > 1 && mixes_cases(rest[0].text) && !mixes_cases(rest[1].text) &&
        split_words(rest[0].text).size() == 1 && !tatham_id_in(rest[0].text)) {
      throw file.error(rest[0].number,
                       "this could be a title or a row; start a title with #, and write a row in "
                       "one letter case");
    }
    std::vector<Board> boards;
    while (!rest.empty()) {
      const Lines own = first_board_in(rest, form);
      const auto id = tatham_id_in(own[0].text);
      boards.push_back(id ? board_of_id(file, own[0].number, *id, rules)
                          : GridReader(file, own, form, note).read(rules.value_or(usual)));
      rest = rest.subspan(own.size());
    }
    return boards;
  };
  // A row of digits, or a column's first cell, has more of its kind below it.
  const auto is_count = [&](const Line& line, const Line& next) {
    const Words below = split_words(next.text);
    return below.size() != 1 || !(is_digits(below[0]) || below[0] == "." || below[0] == "-1") ||
           (form == InputForm::automatic && below[0].size() != join_words(line.text).size());
  };
  const auto stands_alone = [](Lines lines, const Board& /*board*/) {
    return lines.size() > 1 || tatham_id_in(lines[0].text);
  };
  return read_batch<Board>(file, file.content_lines(),
                           {{is_title_over, is_count}, read, stands_alone}, warn);
}

Board read_board(const TextFile& file, InputForm form, std::optional<Rules> rules,
                 const std::function<void(std::string_view)>& warn) {
  return only_one(read_boards(file, form, rules, warn));
}

}  // namespace puzzlebench::samegame
