#include "cpu/sliding/tile_rows.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cpu/sliding/core/board.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::sliding::detail {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";
constexpr std::string_view blank_marks = "0_xX.*-";

bool is_in(std::string_view marks, char mark) { return marks.find(mark) != std::string_view::npos; }

bool is_blank_word(std::string_view word) {
  return (word.size() == 1 && is_in(blank_marks, word[0])) || word == "__" || word == "00" ||
         to_lower(word) == "none";
}

/// Writes the characters that draw boxes as `|` or `+`, and single quotes as spaces.
std::string in_ascii(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool draws_a_box = text.starts_with("\xe2\x94") || text.starts_with("\xe2\x95");
    if (draws_a_box) {
      plain += text.starts_with("│") || text.starts_with("┃") || text.starts_with("║") ? '|' : '+';
    } else {
      plain += text[0] == '\'' ? ' ' : text[0];
    }
    text.remove_prefix(std::min<std::size_t>(text.size(), draws_a_box ? 3 : 1));
  }
  return plain;
}

/// The tiles of one row. Bars and dashes part them too, and nothing between two bars is the blank.
Words tile_words(std::string_view text) {
  Words words;
  const Words fields = split(text, '|');
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (i > 0 && i + 1 < fields.size() && !fields[i].empty() && trim(fields[i]).empty())
      words.emplace_back("_");
    for (const std::string_view word : split_words(fields[i])) {
      const bool has_dashes =
          word.find('-') != std::string_view::npos && word[0] != '-' && !word.ends_with('-');
      for (const std::string_view tile : has_dashes ? split(word, '-') : Words{word})
        words.push_back(tile);
    }
  }
  if (std::ranges::count(words, "-") > 1) std::erase(words, "-");
  return words;
}

/// Whether the row could be tiles of one digit, with nothing between them.
bool is_run_of_tiles(const Words& words) {
  const auto is_tile = [](char mark) { return is_digits({&mark, 1}) || is_in(blank_marks, mark); };
  return words.size() == 1 && words[0].size() > 1 && std::ranges::all_of(words[0], is_tile) &&
         std::set(words[0].begin(), words[0].end()).size() == words[0].size();
}

bool starts_object(std::string_view text) {
  return text.starts_with('{') && (text.size() == 1 || trim(text.substr(1)).starts_with('"'));
}

/// Collects rows as text first, since whether digits stand alone shows only in the whole.
class RowScanner {
 public:
  explicit RowScanner(const TextFile& file) : file_(file) {}

  /// A statement is a line, or several that brackets hold together.
  void scan(Lines statement) {
    const Line& first = statement[0];
    const std::string_view text = without_label(first.text);
    const std::string label = to_lower(first.text.substr(0, first.text.rfind(text)));
    if (!rows_.empty() &&
        (label.find("goal") != std::string::npos || label.find("target") != std::string::npos))
      throw file_.error(first.number, "this looks like the goal; give that with --goal");
    if (starts_object(text)) {
      scan_object(statement);
    } else if (const auto id = tatham_id_in(text); id && !is_run_of_tiles(split_words(text))) {
      scan_id(first.number, *id);
    } else {
      scan_marks(statement);
    }
  }

  [[nodiscard]] std::vector<Row> rows() const {
    // Where tiles have anything between them, the blank is a word of its own.
    const bool are_unspaced = std::ranges::none_of(rows_, [](const Text& row) {
      return std::ranges::any_of(tile_words(row.text), is_blank_word);
    });
    std::vector<Row> rows;
    rows.reserve(rows_.size());
    for (const auto& [line, text, board_rows] : rows_) {
      Words words = tile_words(text);
      if (are_unspaced && is_run_of_tiles(words)) {
        const std::string_view run = std::exchange(words, {})[0];
        for (std::size_t i = 0; i < run.size(); ++i) words.push_back(run.substr(i, 1));
      }
      Row& row = rows.emplace_back(Row{line, {}, board_rows});
      for (std::string_view word : words) {
        if (row.numbers.empty() && word.size() > 1 && word.ends_with(':')) word.remove_suffix(1);
        if (!is_blank_word(word) && !to_integer(word))
          throw file_.error(line, fmt::format("{} is not a tile's number", quote(word)));
        row.numbers.push_back(to_integer(word).value_or(0));
      }
    }
    return rows;
  }

 private:
  struct Text {
    int line;
    std::string text;
    std::size_t board_rows;
  };

  /// Returns whether `text` had any tiles.
  bool add_row(int line, std::string text) {
    if (tile_words(text).empty()) return false;
    rows_.push_back({line, std::move(text), 0});
    return true;
  }

  /// Makes a board of the rows from `first` on, if there are any.
  void end_board(std::size_t first) {
    if (first < rows_.size()) rows_[first].board_rows = rows_.size() - first;
  }

  /// A closing bracket ends a row, and one that follows another ends a board. Slashes end rows too.
  void scan_marks(Lines statement) {
    std::size_t first = rows_.size();
    std::string row;
    int depth = 0;
    bool has_slashes = false;
    for (const Line& line : statement) {
      for (const char mark : in_ascii(without_label(line.text)) + ' ') {
        if (is_in(opening_brackets, mark)) {
          ++depth;
          row += ' ';
        } else if (mark == '/') {
          has_slashes = true;
          add_row(line.number, std::exchange(row, ""));
        } else if (!is_in(closing_brackets, mark)) {
          row += mark;
        } else if (--depth < 0) {
          throw file_.error(line.number, "the bracket was never opened");
        } else if (!add_row(line.number, std::exchange(row, ""))) {
          end_board(std::exchange(first, rows_.size()));
        }
      }
    }
    if (depth > 0) throw file_.error(statement.back().number, "the bracket is never closed");
    add_row(statement.back().number, std::move(row));
    if (has_slashes) end_board(first);
  }

  void scan_id(int line, const TathamId& id) {
    const Words tiles = split_words(id.cells);
    id.check_cell_count(tiles.size(), file_, line);
    const std::size_t first = rows_.size();
    for (auto tile = tiles.begin(); tile != tiles.end(); tile += id.width)
      add_row(line, join({tile, tile + id.width}));
    end_board(first);
  }

  void scan_object(Lines statement) {
    const int line = statement[0].number;
    std::string text;
    for (const Line& one : statement) text += file_.whole_line(one);
    const std::size_t first = rows_.size();
    end_board(read_json(file_, line, without_label(text), [&](const nlohmann::json& object) {
      const auto& rows = as_list(object.at("board"), "the board");
      if (whole_number_at(object, "length").value_or(std::ssize(rows)) != std::ssize(rows))
        throw InputError(
            fmt::format("the board has {} rows, which is not its length", rows.size()));
      for (const auto& cells : rows) {
        std::string row;
        for (const auto& tile : as_list(cells, "a row"))
          row += fmt::format("{} ", tile == "_" ? 0 : whole_number(tile, "a tile"));
        if (!add_row(line, row)) throw InputError("a row has no tiles");
      }
      return first;
    }));
  }

  const TextFile& file_;
  std::vector<Text> rows_;
};

}  // namespace

std::vector<Row> rows_in(const TextFile& file, Lines lines) {
  RowScanner scanner(file);
  while (!lines.empty()) {
    std::size_t count = 0;
    for (std::ptrdiff_t depth = 0; count < lines.size() && (count == 0 || depth > 0); ++count) {
      for (const char mark : without_label(lines[count].text))
        depth += (is_in(opening_brackets, mark) ? 1 : 0) - (is_in(closing_brackets, mark) ? 1 : 0);
    }
    scanner.scan(lines.first(count));
    lines = lines.subspan(count);
  }
  return scanner.rows();
}

bool is_rule(const Line& line) {
  const std::string marks = join_words(in_ascii(line.text));
  return marks.size() > 2 && marks.find_first_not_of("+-=_|:~*") == std::string::npos &&
         marks != "|_|";
}

bool is_board_title(const Line& line) {
  if (!is_title(line.text)) return false;
  const std::string text = in_ascii(without_label(line.text));
  if (text.find_first_of(opening_brackets) == 0) return false;
  if (const auto id = tatham_id_in(text); id && !id->cells.empty()) return false;
  std::string row = text;
  std::ranges::replace(row, '/', ' ');
  const Words words = tile_words(row);
  std::string tiles;  // A character for each.
  for (const std::string_view word : words) {
    if (is_run_of_tiles({word}) && words.size() <= 3) {
      tiles += word;
    } else if (is_blank_word(word) || to_integer(word)) {
      tiles += is_blank_word(word) ? '0' : '1';
    } else {
      return true;
    }
  }
  // A few numbers after a label are likelier to be a size or a date.
  const bool has_label = line.text.find_first_of("=:") != std::string_view::npos;
  return std::ranges::count_if(tiles, [](char mark) { return is_in(blank_marks, mark); }) != 1 ||
         (has_label && (tiles.size() < 4 || std::ranges::any_of(words, [](std::string_view word) {
                          return to_integer(word) > max_cells && !is_run_of_tiles({word});
                        })));
}

}  // namespace puzzlebench::sliding::detail
