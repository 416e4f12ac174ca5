#include "cpu/sliding/tile_rows.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cpu/sliding/core/board.hpp"
#include "cpu/text/brackets.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/titles.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::sliding::detail {
namespace {

using Words = std::vector<std::string_view>;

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
  if (text.find_first_of("|-") == std::string_view::npos) return split_words(text);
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

/// Collects rows as text first, since whether digits stand alone shows only in the whole.
class RowScanner {
 public:
  explicit RowScanner(const TextFile& file) : file_(file) {}

  void scan(Lines statement) {
    const Line& first = statement[0];
    if (first.text.find_first_not_of("0123456789_ ,\t") == std::string_view::npos) {
      rows_.push_back({first.number, std::string(first.text)});
      return;
    }
    const std::string_view text = without_label(first.text);
    const std::string label = to_lower(first.text.substr(0, first.text.rfind(text)));
    if (labels_goal(label)) {
      goals_.push_back(rows_.size());
    } else if (label.find("goal") != std::string::npos ||
               label.find("target") != std::string::npos) {
      throw file_.error(first.number,
                        "this could be a start or the goal; label it Start: or Goal:");
    }
    const std::size_t before = rows_.size();
    if (starts_object(text)) {
      scan_object(statement);
    } else if (const auto id = tatham_id_in(text); id && !is_run_of_tiles(split_words(text))) {
      scan_id(first.number, *id);
    } else {
      add_rows(file_, statement, rows_);
    }
    for (std::size_t i = before; i < rows_.size(); ++i) rows_[i].text = in_ascii(rows_[i].text);
  }

  [[nodiscard]] std::vector<Row> rows() const {
    // Where tiles have anything between them, the blank is a word of its own.
    const bool are_unspaced = std::ranges::none_of(rows_, [](const TextRow& row) {
      return std::ranges::any_of(tile_words(row.text), is_blank_word);
    });
    std::vector<Row> rows;
    rows.reserve(rows_.size());
    for (const auto& [line, text, grid_rows] : rows_) {
      Words words = tile_words(text);
      if (words.empty()) throw file_.error(line, "the row has no tiles");
      if (are_unspaced && is_run_of_tiles(words)) {
        const std::string_view run = std::exchange(words, {})[0];
        for (std::size_t i = 0; i < run.size(); ++i) words.push_back(run.substr(i, 1));
      }
      Row& row = rows.emplace_back(Row{line, {}, grid_rows});
      row.numbers.reserve(words.size());
      for (std::string_view word : words) {
        if (row.numbers.empty() && word.size() > 1 && word.ends_with(':')) word.remove_suffix(1);
        const auto tile = to_integer(word);
        if (!tile && !is_blank_word(word))
          throw file_.error(line, fmt::format("{} is not a tile's number", quote(word)));
        row.numbers.push_back(tile.value_or(0));
      }
    }
    for (const std::size_t first : goals_) {
      if (first < rows.size()) rows[first].starts_goal = true;
    }
    return rows;
  }

 private:
  void scan_id(int line, const TathamId& id) {
    const Words tiles = split_words(id.cells);
    id.check_cell_count(tiles.size(), file_, line);
    const std::size_t first = rows_.size();
    for (auto tile = tiles.begin(); tile != tiles.end(); tile += id.width)
      rows_.push_back({line, join({tile, tile + id.width})});
    end_grid(rows_, first);
  }

  /// A list of rows, or one list of all the tiles.
  void add_listed(int line, const nlohmann::json& board) {
    const auto add_row = [&](const nlohmann::json& tiles) {
      std::string& text = rows_.emplace_back(TextRow{line, ""}).text;
      for (const auto& tile : as_list(tiles, "a row"))
        text +=
            fmt::format("{} ", tile == "_" || tile.is_null() ? 0 : whole_number(tile, "a tile"));
    };
    const std::size_t first = rows_.size();
    if (as_list(board, "the board").empty() || !board[0].is_array()) {
      add_row(board);
      return;
    }
    std::ranges::for_each(board, add_row);
    end_grid(rows_, first);
  }

  void scan_object(Lines statement) {
    const int line = statement[0].number;
    std::string text;
    for (const Line& one : statement) text += file_.whole_line(one);
    read_json(file_, line, without_label(text), [&](const nlohmann::json& object) {
      const auto& board = as_list(object.at("board"), "the board");
      const std::int64_t length = whole_number_at(object, "length").value_or(std::ssize(board));
      if (length != std::ssize(board))
        throw InputError(
            fmt::format("the board has {} rows, which is not its length", board.size()));
      add_listed(line, object["board"]);
      const std::size_t goals_before = goals_.size();
      for (const auto& [key, goal] : object.items()) {
        if (!labels_goal(key)) continue;
        goals_.push_back(rows_.size());
        if (goal.is_string()) throw InputError("the goal must be a board, as the key board is");
        add_listed(line, goal);
      }
      const bool has_goal = goals_.size() > goals_before;
      if (std::exchange(objects_have_goals_, has_goal) == !has_goal)
        throw InputError("only some of the boards have a goal; give each goal a file of its own");
    });
  }

  const TextFile& file_;
  std::vector<TextRow> rows_;
  std::vector<std::size_t> goals_;  ///< The rows that start one.
  std::optional<bool> objects_have_goals_;
};

}  // namespace

std::vector<Row> rows_in(const TextFile& file, Lines lines) {
  RowScanner scanner(file);
  while (!lines.empty()) {
    const Lines statement = first_statement(lines);
    scanner.scan(statement);
    lines = lines.subspan(statement.size());
  }
  return scanner.rows();
}

bool is_rule(const Line& line) {
  if (line.text.find_first_of("0123456789") != std::string_view::npos) return false;
  const std::string marks = join_words(in_ascii(line.text));
  return marks.size() > 2 && marks.find_first_not_of("+-=_|:~*") == std::string::npos &&
         marks != "|_|";
}

bool is_tiles(std::string_view word) {
  const std::string plain = in_ascii(word);
  return is_run_of_tiles({word}) ||
         std::ranges::all_of(tile_words(plain), [](std::string_view tile) {
           return is_blank_word(tile) || is_digits(tile);
         });
}

bool has_labelled_tiles(const Line& line) {
  std::string text = in_ascii(without_label(line.text));
  if (const auto id = tatham_id_in(text); id && !id->cells.empty()) return true;
  std::ranges::replace(text, '/', ' ');
  const Words words = tile_words(text);
  if (words.size() <= 3 &&
      std::ranges::all_of(words, [](std::string_view word) { return is_run_of_tiles({word}); }))
    return join_words(text).size() >= 4 && is_run_of_tiles({join_words(text)}) &&
           text.find_first_of(blank_marks) != std::string::npos;
  // A few numbers after a label are likelier to be a size or a date.
  return words.size() >= 4 && std::ranges::all_of(words, is_tiles);
}

bool labels_goal(std::string_view text) {
  constexpr std::array goal_words{"goal",   "target", "final",       "end",  "desired",
                                  "finish", "to",     "destination", "after"};
  constexpr std::array other_words{"the",    "state", "board", "grid", "position", "configuration",
                                   "puzzle", "int",   "const", "let",  "var"};
  std::string letters = to_lower(text);
  std::ranges::replace_if(letters, std::not_fn(is_letter), ' ');
  bool has_goal_word = false;
  for (const std::string_view word : split_words(letters)) {
    const auto starts_it = [&](std::string_view goal) {
      return word.starts_with(goal) &&
             (word == goal || std::ranges::count(other_words, word.substr(goal.size())) > 0);
    };
    if (std::ranges::any_of(goal_words, starts_it)) {
      has_goal_word = true;
    } else if (std::ranges::count(other_words, word) == 0) {
      return false;
    }
  }
  return has_goal_word;
}

}  // namespace puzzlebench::sliding::detail
