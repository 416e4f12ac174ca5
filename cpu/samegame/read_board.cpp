#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/words.hpp"
#include "cpu/samegame/formats.hpp"

namespace puzzlebench::samegame {
namespace {

using Words = std::vector<std::string_view>;

bool is_letter(char mark) { return (mark | 0x20) >= 'a' && (mark | 0x20) <= 'z'; }
bool is_digit(char mark) { return mark >= '0' && mark <= '9'; }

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
          line, fmt::format(
                    "column {} has an empty cell under a full one; let the cells fall first", col));
    }
  }

  Board finish(int last_line, Rules rules) {
    for (Board::Column& column : columns_) std::ranges::reverse(column);
    if (columns_close(rules) && !std::ranges::is_partitioned(
                                    columns_, [](const auto& column) { return !column.empty(); })) {
      throw file_.error(
          last_line,
          fmt::format("an empty column is left of a full one, which the {} rules would have closed",
                      rules_names[rules]));
    }
    return {height_, std::move(columns_), rules};
  }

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
std::optional<Board> read_tatham_id(const TextFile& file, const std::vector<Line>& lines,
                                    std::optional<Rules> rules) {
  const std::string first = to_lower(trim(lines[0].text));
  std::string_view rest = first;
  if (rest.starts_with('"')) rest.remove_prefix(1);
  const auto take = [&](std::string_view prefix, std::int64_t& value) {
    if (!rest.starts_with(prefix)) return false;
    const auto [end, error] =
        std::from_chars(rest.data() + prefix.size(), rest.data() + rest.size(), value);
    rest.remove_prefix(end - rest.data());
    return error == std::errc{};
  };
  Header header;
  if (!take("", header.width) || !take("x", header.height)) return std::nullopt;
  std::int64_t scoring = 2;
  take("c", header.colours);
  take("s", scoring);
  if (rest.starts_with('r')) rest.remove_prefix(1);
  const int line = lines[0].number;
  if (rest.empty() && lines.size() == 1)
    throw file.error(line, "this game ID has no cells; copy the one under Game > Specific");
  if (!rest.starts_with(':')) return std::nullopt;
  if (scoring != 1 && scoring != 2)
    throw file.error(line, "the scoring in a game ID must be s1 or s2");
  if (lines.size() > 1) throw file.error(lines[1].number, "a file holds one game ID, on one line");

  BoardBuilder builder(file, line, header.height, header.width);
  const Words cells = split_words(rest.substr(1));
  if (std::ssize(cells) != header.height * header.width) {
    throw file.error(line, fmt::format("the game ID has {} cells, and its size calls for {}",
                                       cells.size(), header.height * header.width));
  }
  const std::int64_t most = std::min<std::int64_t>(header.colours, max_colours);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::int64_t colour = to_integer(cells[i]).value_or(-1);
    if (colour < 0 || colour > most)
      throw file.error(line, fmt::format("the cell {} is not from 0 to {}", quote(cells[i]), most));
    builder.add(line, i % header.width, static_cast<Colour>(colour));
  }
  return builder.finish(line, rules.value_or(scoring == 1 ? Rules::tatham_s1 : Rules::tatham));
}

class GridReader {
 public:
  GridReader(const TextFile& file, std::span<const Line> lines, InputForm form,
             std::function<void(std::string_view)> warn)
      : file_(file), lines_(lines), form_(form), warn_(std::move(warn)) {}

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
      for (std::size_t col = 0; col < cells.size(); ++col)
        builder.add(line.number, col, colour_of(line.number, cells[col], size.colours));
    }
    const int last_line = lines_.empty() ? first_line : lines_.back().number;
    if (std::ssize(lines_) < size.height) {
      throw file_.error(last_line,
                        fmt::format("the header promises {} rows, and the grid ends after {}",
                                    size.height, lines_.size()));
    }
    return builder.finish(last_line, rules);
  }

 private:
  static std::optional<Header> header_on(const Line& line) {
    const Words words = split_words(line.text);
    if (words.size() != 3) return std::nullopt;
    const auto height = to_integer(words[0]);
    const auto width = to_integer(words[1]);
    const auto colours = to_integer(words[2]);
    return height && width && colours ? std::optional(Header{*height, *width, *colours})
                                      : std::nullopt;
  }

  /// Three numbers on the first line are a header, unless every line is three numbers and they
  /// could be a row too. A header that fits such a grid exactly is the original program's format,
  /// and is taken as one, with a warning.
  [[nodiscard]] bool has_header() const {
    if (form_ == InputForm::grid || form_ == InputForm::codingame) return false;
    const std::optional<Header> header = header_on(lines_[0]);
    if (form_ == InputForm::header && !header)
      throw file_.error(lines_[0].number, "expected a header: rows, columns and colours");
    if (form_ == InputForm::header || !header) return header.has_value();
    const bool could_be_row =
        std::ranges::all_of(lines_, [](const Line& line) { return header_on(line).has_value(); }) &&
        std::max({header->height, header->width, header->colours}) <= max_colours;
    if (!could_be_row) return true;
    if (header->width == 3 && header->height == std::ssize(lines_) - 1) {
      if (warn_)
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
      if (header_ ? header_->width == 1 : form_ != InputForm::automatic) return words;
      const bool could_be_colour = to_integer(run).value_or(max_colours + 1) <= max_colours;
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
  std::span<const Line> lines_;
  InputForm form_;
  std::function<void(std::string_view)> warn_;
  std::optional<Header> header_;
  std::array<Colour, 26> by_letter_{};
  Colour letters_ = 0;
  bool has_numbers_ = false;
};

/// A title has words. One word over a grid of letters could be a row, and is taken for one.
bool starts_with_title(const std::vector<Line>& lines) {
  if (lines.size() < 2) return false;
  const Words words = split_words(lines[0].text);
  const auto is_word = [](std::string_view word) {
    return word.size() > 1 && is_letter(word[0]) && is_letter(word[1]);
  };
  return std::ranges::any_of(words, is_word) &&
         (words.size() > 1 || std::ranges::any_of(lines[1].text, [](char mark) {
            return is_digit(mark) && mark != '0';
          }));
}

}  // namespace

Board read_board(const TextFile& file, InputForm form, std::optional<Rules> rules,
                 const std::function<void(std::string_view)>& warn) {
  std::vector<Line> lines = file.content_lines(max_side + 2);  // With a title and a header.
  if (starts_with_title(lines)) {
    lines.erase(lines.begin());
  } else if (lines.size() > 1 && mixes_cases(lines[0].text) && !mixes_cases(lines[1].text)) {
    throw file.error(
        lines[0].number,
        "this could be a title or a row; start a title with #, and write a row in one letter case");
  }
  if (lines.empty()) throw file.error("there is no board here");
  if (auto board = read_tatham_id(file, lines, rules)) return std::move(*board);
  return GridReader(file, lines, form, warn)
      .read(rules.value_or(form == InputForm::codingame ? Rules::standard : Rules::gravity));
}

}  // namespace puzzlebench::samegame
