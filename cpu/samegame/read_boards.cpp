// Finds the lines of each board in a file. read_grid.hpp turns them into cells.
#include <algorithm>
#include <span>
#include <utility>

#include "cpu/common/strings.hpp"
#include "cpu/samegame/formats.hpp"
#include "cpu/samegame/read_grid.hpp"
#include "cpu/text/brackets.hpp"
#include "cpu/text/grammar.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/pieces.hpp"
#include "cpu/text/setting.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::samegame {
namespace {

using detail::has_vowel;
using detail::header_on;

/// The lines of the first board. An ID has one, and a header says how many are its own.
Lines first_board_in(Lines lines, InputForm form) {
  if (tatham_id_in(lines[0].text)) return lines.first(1);
  const auto header = header_on(lines[0]);
  if (!header || form == InputForm::grid || header->height < 1 ||
      header->height >= std::ssize(lines) - 1)
    return lines;
  const bool may_be_rows = form != InputForm::header && header_on(lines[1]);
  const auto end = static_cast<std::size_t>(header->height) + 1;
  return header_on(lines[end]) && !may_be_rows ? lines.first(end) : lines;
}

class BoardsReader final : Grammar {
 public:
  BoardsReader(const TextFile& text, InputForm form, std::optional<Rules> rules)
      : Grammar(text), form_(form), rules_(rules) {}

  std::vector<Board> read_all() {
    file.refuse_binary();
    if (file.text().find('#') != std::string::npos) refuse_rows_in_comments();
    if (!read_objects(file,
                      [&](const nlohmann::json& object, int line) { add_object(object, line); }))
      read_sections(file.content_lines());
    return std::move(boards_);
  }

 private:
  void add_grid(Lines lines, bool is_all_rows = false, std::string_view own_rules = "") {
    const auto parse = [](std::string_view name) { return rules_names.parse(name); };
    const std::optional<Rules> rules =
        rules_ ? rules_ : stated_rules_.at(lines[0].number, own_rules, parse);
    const Rules usual = form_ == InputForm::codingame ? Rules::standard : Rules::gravity;
    boards_.push_back(detail::read_grid(file, lines, form_, rules.value_or(usual), is_all_rows));
  }

  void add_listed_grid(std::span<const TextRow> rows, std::string_view own_rules = "") {
    std::vector<Line> lines;
    for (const TextRow& row : rows) lines.push_back({row.line, row.text});
    add_grid(lines, /*is_all_rows=*/true, own_rules);
  }

  void add_object(const nlohmann::json& object, int line) {
    if (!object.contains("board")) throw InputError("the JSON has no key board");
    std::vector<TextRow> rows;
    for (const auto& row : as_list(object["board"], "the board")) {
      std::string& text = rows.emplace_back(TextRow{line, ""}).text;
      for (const auto& cell : as_list(row, "a row"))
        (text += cell.is_string() ? cell.get<std::string>()
                                  : std::to_string(whole_number(cell, "a cell"))) += ' ';
      if (is_blank(text)) throw InputError("a row has no cells");
    }
    if (rows.empty()) throw InputError("the board has no rows");
    add_listed_grid(rows, object.value("rules", ""));
  }

  /// A list of lists is a grid, and so are plain lists that have a line each.
  void add_lists(Lines lines) {
    std::vector<TextRow> rows;
    for (; !lines.empty(); lines = lines.subspan(first_statement(lines).size()))
      add_rows(file, first_statement(lines), rows);
    if (rows.empty()) throw file.error("there is no board here");
    for (std::span<const TextRow> rest = rows; !rest.empty();) {
      const std::size_t height = rest[0].grid_rows > 0 ? rest[0].grid_rows : rest.size();
      add_listed_grid(rest.first(height));
      rest = rest.subspan(height);
    }
  }

  static bool opens_list(const Line& line) {
    return without_label(line.text).find_first_of("([{") == 0;
  }

  /// A spreadsheet saves the rows' numbers as a first column. With no header above it, the last
  /// number must be no colour of the other columns.
  void refuse_numbered_rows(const Section& section) const {
    const Lines rows = section.rows;
    const auto first_of = [](const Line& line) {
      return to_integer(split_words(line.text)[0]).value_or(-1);
    };
    const std::int64_t first = first_of(rows[0]);
    if (rows.size() < 2 || first > 1 || first < 0) return;
    std::int64_t highest = -1;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (first_of(rows[i]) != first + static_cast<std::int64_t>(i)) return;
      const std::vector<std::string_view> cells = split_words(rows[i].text);
      for (const std::string_view cell : std::span(cells).subspan(1))
        highest = std::max(highest, to_integer(cell).value_or(0));
    }
    const bool has_header =
        !section.titles.empty() && split_fields(rows[0].text).size() > 1 &&
        split_fields(section.titles.back().text).size() == split_fields(rows[0].text).size();
    if (!has_header && (rows.size() < 4 || highest < 0 || highest >= first_of(rows.back()))) return;
    throw file.error(
        section.rows[0].number,
        "the first column could be colours, or the rows' numbers; remove it, or give --input grid");
  }

  /// Some programs draw an empty cell as #, which starts a comment.
  void refuse_rows_in_comments() const {
    std::optional<Line> above;
    file.for_each_line([&](Line line) {
      if (above && !is_blank(line.text) && line.text.find('#') == std::string_view::npos) {
        const std::string cells = join_words(above->text);
        const bool is_row = cells.size() == join_words(line.text).size() &&
                            split_words(above->text).size() == split_words(line.text).size();
        if (is_row && cells.find_first_not_of('#') != std::string::npos && !has_vowel(cells))
          throw file.error(
              above->number,
              "this could be a comment or a row; write an empty cell as . or remove the line");
      }
      above = trim(line.text).starts_with('#') ? std::optional(line) : std::nullopt;
    });
  }

  std::size_t read(const Section& section) override {
    const std::size_t before = boards_.size();
    if (form_ == InputForm::automatic) refuse_numbered_rows(section);
    if (opens_list(section.rows[0])) add_lists(section.rows);
    for (Lines rest = opens_list(section.rows[0]) ? Lines() : section.rows; !rest.empty();) {
      const Lines own = first_board_in(rest, form_);
      if (const auto id = tatham_id_in(own[0].text)) {
        boards_.push_back(detail::board_of_id(file, own[0].number, *id, rules_));
      } else {
        add_grid(own);
      }
      rest = rest.subspan(own.size());
    }
    return boards_.size() - before;
  }

  /// Above letters, a word as wide as the grid is a row. Any other is a name only if it has a
  /// vowel, and could not be a row that has gained or lost a cell.
  [[nodiscard]] Word kind_of(std::string_view word, Lines paragraph) const override {
    if (!is_letter(word[0]) || word.size() == 1) {
      const bool is_label =
          is_letter(word[0]) && std::ranges::none_of(paragraph.back().text, is_letter);
      return word.size() == 1 && !is_label ? Word::cell : kind_among_numbers(word);
    }
    const std::string last = join_words(paragraph.back().text);
    if (std::ranges::none_of(last, is_letter)) return kind_among_numbers(word);
    if (paragraph.size() > 1 && word.size() == last.size() &&
        split_words(paragraph[0].text).size() == 1)
      return Word::cell;
    std::string colours;
    for (const Line& line : paragraph.subspan(1)) {
      if (join_words(line.text).size() == last.size()) colours += to_lower(line.text);
    }
    const bool is_alone = paragraph.size() == 1 && split_words(paragraph[0].text).size() == 1;
    const auto foreign = std::ranges::count_if(
        to_lower(word), [&](char mark) { return colours.find(mark) == std::string::npos; });
    const bool is_capitalised = mixes_cases(word) && to_lower(word).ends_with(word.substr(1));
    const bool is_prose =
        is_alone ? is_capitalised : foreign > (is_capitalised ? 0 : std::ssize(word) / 2);
    return has_vowel(word) && is_prose ? Word::name : Word::other;
  }

  [[nodiscard]] bool is_data(const Line& line) const override {
    return tatham_id_in(line.text).has_value() && line.text.find(':') != std::string_view::npos;
  }

  /// Empty cells are at the top, so such a row comes first, or after the header.
  [[nodiscard]] bool is_row_of_dashes(Lines lines, std::size_t index) const override {
    std::size_t below = index;
    while (below < lines.size() && is_separator(lines[below])) ++below;
    if (below == lines.size() || join_words(lines[below].text).size() != 3 ||
        split_words(lines[below].text).size() != 1)
      return false;
    const bool is_at_top =
        index == 0 || is_separator(lines[index - 1]) || header_on(lines[index - 1]);
    return is_at_top && (index > 0 || lines[below].text.find('-') != std::string_view::npos);
  }

  [[nodiscard]] Gap gap_between(Lines above, Lines below) const override {
    if (opens_list(above[0]) || tatham_id_in(above.back().text) || tatham_id_in(below[0].text))
      return Gap::parts;
    Lines last = above;
    while (first_board_in(last, form_).size() < last.size())
      last = last.subspan(first_board_in(last, form_).size());
    const auto header = form_ == InputForm::grid ? std::nullopt : header_on(last[0]);
    const bool may_be_rows = last.size() > 1 && header && header->width != 3 && header_on(last[1]);
    if (header && !may_be_rows && form_ != InputForm::codingame)
      return header->height >= std::ssize(last) ? Gap::joins : Gap::parts;
    const bool are_as_wide =
        split_words(last.back().text).size() == split_words(below[0].text).size() &&
        (split_words(below[0].text).size() > 1 ||
         join_words(last.back().text).size() == join_words(below[0].text).size());
    return are_as_wide && (last.size() == 1 || below.size() == 1) ? Gap::unclear : Gap::parts;
  }

  /// A row of digits, or a column's first cell, has more of its kind below it.
  [[nodiscard]] bool starts_with_count(Lines lines, std::int64_t /*count*/) const override {
    const auto below = split_words(lines[1].text);
    return below.size() != 1 || !(is_digits(below[0]) || below[0] == "." || below[0] == "-1") ||
           (form_ == InputForm::automatic && below[0].size() != join_words(lines[0].text).size());
  }

  [[nodiscard]] bool part_themselves(Lines rows) const override {
    return opens_list(rows[0]) || first_board_in(rows, form_).size() < rows.size();
  }

  InputForm form_;
  std::optional<Rules> rules_;
  Setting stated_rules_{file, "rules", rules_names};
  std::vector<Board> boards_;
};

}  // namespace

std::vector<Board> read_boards(const TextFile& file, InputForm form, std::optional<Rules> rules) {
  const auto starts_board = [form](std::string_view above, std::string_view line,
                                   std::string_view below) {
    const auto header = header_on({0, line});
    return form != InputForm::grid && header && header->width > 3 &&
           split_words(above).size() > 3 && std::ssize(split_words(below)) == header->width;
  };
  return read_in_pieces(file, {"0123456789.-", starts_board}, [&](const TextFile& part) {
    return BoardsReader(part, form, rules).read_all();
  });
}

Board read_board(const TextFile& file, InputForm form, std::optional<Rules> rules) {
  return only_one(read_boards(file, form, rules));
}

}  // namespace puzzlebench::samegame
