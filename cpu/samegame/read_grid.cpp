#include "cpu/samegame/read_grid.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/text/titles.hpp"

namespace puzzlebench::samegame::detail {
namespace {

using Words = std::vector<std::string_view>;

bool is_empty_mark(char mark) { return mark == '.' || mark == '-' || mark == '_'; }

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

  Board finish(int last_line, Rules rules, std::string letters = "") {
    for (Board::Column& column : columns_) std::ranges::reverse(column);
    if (columns_close(rules) && !std::ranges::is_partitioned(
                                    columns_, [](const auto& column) { return !column.empty(); })) {
      throw file_.error(
          last_line,
          fmt::format(
              "an empty column is left of a full one, which the {} rules would have closed{}",
              rules_names[rules], advice));
    }
    return {height_, std::move(columns_), rules, std::move(letters)};
  }

  std::string advice;  ///< It ends any message about cells that are not at rest.

 private:
  const TextFile& file_;
  int height_ = 0;
  std::vector<Board::Column> columns_;
};

class GridReader {
 public:
  GridReader(const TextFile& file, Lines lines, InputForm form, bool is_all_rows)
      : file_(file), lines_(lines), form_(form), is_all_rows_(is_all_rows) {}

  Board read(Rules rules) {
    const int first_line = lines_[0].number;
    if (!is_all_rows_ && has_header()) {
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
        if (colour == 0 && cells[col] == "0" && zeros_++ == 0)
          builder.advice = fmt::format(", or, {}", zero_advice);
        ++counts_[colour];
        builder.add(line.number, col, colour);
      }
    }
    const int last_line = lines_.empty() ? first_line : lines_.back().number;
    if (std::ssize(lines_) < size.height) {
      throw file_.error(last_line,
                        fmt::format("the header promises {} rows, and the grid ends after {}",
                                    size.height, lines_.size()));
    }
    if (form_ == InputForm::automatic) {
      check_zeros(first_line, size);
      if (!header_ && !is_all_rows_) check_for_titles(size);
    }
    return builder.finish(last_line, rules, letters_);
  }

 private:
  /// The colours may count from 0, unless the header's last is in use, or it would be a rare chance
  /// for so many cells of one colour to lie on top of all the others.
  void check_zeros(int line, const Header& size) const {
    if (zeros_ == 0 || (header_ && counts_[header_->colours] > 0)) return;
    const auto last =
        std::ranges::find_if(counts_ | std::views::reverse, [](auto cells) { return cells > 0; });
    const double share =
        1.0 / static_cast<double>(std::max<std::ptrdiff_t>(2, counts_.rend() - last));
    double log_chance =
        static_cast<double>((size.height * size.width) - zeros_) * std::log1p(-share);
    for (std::int64_t k = 1; k <= zeros_;
         ++k)  // The ways to share the zeros out among the columns.
      log_chance +=
          std::log(share * static_cast<double>(size.width - 1 + k) / static_cast<double>(k));
    constexpr double rare = 1e-6;
    if (log_chance < std::log(rare)) return;
    throw file_.error(
        line,
        fmt::format("0 could be an empty cell or a colour; if it is empty, give --input {}, and {}",
                    header_ ? "header" : "grid", zero_advice));
  }

  /// A word or the columns' labels can look like a row, but bring colours that the grid lacks. A
  /// word further down shows by its capital.
  void check_for_titles(const Header& size) {
    const Line& line = lines_[0];
    const Words cells = cells_on(line);
    ColourCounts below = counts_;
    for (const std::string_view cell : cells) --below[colour_of(line.number, cell, size.colours)];
    const auto is_new = [&](std::string_view cell) {
      const Colour colour = colour_of(line.number, cell, size.colours);
      return colour != 0 && below[colour] == 0;
    };
    std::string fresh;
    bool counts_up = cells.size() > 2;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (is_new(cells[i]) && fresh.find(cells[i]) == std::string::npos) fresh += cells[i];
      counts_up = counts_up &&
                  (i == 0 || to_integer(cells[i]) == to_integer(cells[i - 1]).value_or(-1) + 1);
    }
    const auto colours_below = std::ranges::count_if(below, [](auto count) { return count > 0; });
    const bool is_unlike = 2 * colours_below <= (size.height - 1) * size.width &&
                           fresh.size() > 1 && (counts_up || has_vowel(fresh));
    const auto is_mixed = [](const Line& row) { return mixes_cases(row.text); };
    const auto odd = is_unlike ? lines_.begin() : std::ranges::find_if(lines_, is_mixed);
    if (size.height > 1 && odd != lines_.end() &&
        (is_unlike || 2 * std::ranges::count_if(lines_, is_mixed) <= size.height))
      throw file_.error(
          odd->number,
          fmt::format(
              "this could be a title or a row; start a title with #{}, or give --input grid",
              odd == lines_.begin() ? "" : " below a line ---"));
  }

  /// Three numbers on the first line are a header, unless every line is three numbers and they
  /// could be a row too. A row would seldom give the height and the width of the rows below it.
  [[nodiscard]] bool has_header() const {
    if (form_ == InputForm::grid) return false;
    const std::optional<Header> header = header_on(lines_[0]);
    if (form_ == InputForm::header && !header)
      throw file_.error(lines_[0].number, "expected a header: rows, columns and colours");
    if (form_ == InputForm::header || !header) return header.has_value();
    const bool could_be_row =
        std::ranges::all_of(lines_, [](const Line& line) { return header_on(line).has_value(); }) &&
        std::max({header->height, header->width, header->colours}) <= max_colours;
    const bool fits = header->width == 3 && header->height == std::ssize(lines_) - 1;
    if (form_ == InputForm::codingame) {
      const auto is_within = [&](const Line& line) {
        const Header row = header_on(line).value_or(Header{});
        return std::max({row.height, row.width, row.colours}) < header->colours;
      };
      return could_be_row ? fits && std::ranges::all_of(lines_.subspan(1), is_within)
                          : lines_.size() > 1 && header->height > 0 &&
                                (fits || std::ssize(cells_on(lines_[1])) != 3);
    }
    if (!could_be_row || fits) return true;
    throw file_.error(lines_[0].number,
                      fmt::format("as a header this promises {} rows of {} cells, which do not "
                                  "follow; if it is a row of the grid, give --input grid",
                                  header->height, header->width));
  }

  /// Letters may stand side by side, and so may digits where a header gives the width.
  [[nodiscard]] Words cells_on(const Line& line) const {
    Words words = split_words(line.text);
    const std::string_view inner = line.text.substr(words[0].data() - line.text.data());
    if (inner.find(",,") != std::string_view::npos || inner.find(";;") != std::string_view::npos)
      throw file_.error(line.number, "a field is empty; write . for an empty cell");
    if (words.size() != 1 || words[0].size() < 2 || words[0] == "-1") return words;
    const std::string_view run = words[0];
    if (is_digits(run)) {
      const bool could_be_colour =
          run[0] != '0' && to_integer(run).value_or(max_colours + 1) <= max_colours;
      if (header_ ? header_->width == 1
                  : (form_ != InputForm::automatic || is_all_rows_) && could_be_colour)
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
    if (cell.size() == 1 && is_empty_mark(cell[0])) return 0;
    if (cell.size() == 1 && is_letter(cell[0]) && !has_numbers_) {
      Colour& colour = by_letter_[(cell[0] | 0x20) - 'a'];
      if (colour == 0) colour = static_cast<Colour>(letters_.append(cell).size());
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
    if (has_numbers_ && !letters_.empty())
      throw file_.error(line,
                        fmt::format("the cell {} is a number in a grid of letters", quote(cell)));
    return static_cast<Colour>(number - lowest);
  }

  const TextFile& file_;
  Lines lines_;
  InputForm form_;
  bool is_all_rows_;
  std::optional<Header> header_;
  std::array<Colour, 26> by_letter_{};
  std::string letters_;
  ColourCounts counts_{};
  bool has_numbers_ = false;
  std::int64_t zeros_ = 0;
};

}  // namespace

std::optional<Header> header_on(const Line& line) {
  const Words words = split_words(line.text);
  if (words.size() != 3) return std::nullopt;
  const auto height = to_integer(words[0]);
  const auto width = to_integer(words[1]);
  const auto colours = to_integer(words[2]);
  return height && width && colours ? std::optional(Header{*height, *width, *colours})
                                    : std::nullopt;
}

bool has_vowel(std::string_view word) {
  return to_lower(word).find_first_of("aeiou") != std::string::npos;
}

Board read_grid(const TextFile& file, Lines lines, InputForm form, Rules rules, bool is_all_rows) {
  return GridReader(file, lines, form, is_all_rows).read(rules);
}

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

}  // namespace puzzlebench::samegame::detail
