#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <set>
#include <span>
#include <utility>

#include "cpu/text/grammar.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/pieces.hpp"
#include "cpu/text/setting.hpp"
#include "cpu/text/words.hpp"
#include "cpu/zuma/formats.hpp"

namespace puzzlebench::zuma {
namespace {

using Fields = std::vector<std::string_view>;

Fields fields_of(std::string_view line) {
  return line.find_first_of(field_separators) != std::string_view::npos ? split_fields(line)
                                                                        : split_words(line);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> names) {
  return word.size() <= std::ranges::max(names, {}, &std::string_view::size).size() &&
         std::ranges::count(names, to_lower(word)) > 0;
}

bool names_row(std::string_view word) { return is_one_of(word, {"board", "row", "table"}); }
bool names_hand(std::string_view word) { return is_one_of(word, {"hand", "balls"}); }

/// Whether the line names a board or a hand, as in `$board = "WRRBBW"`.
bool has_label(const Line& line) {
  if (line.text.find('=') == std::string_view::npos &&
      line.text.find(':') == std::string_view::npos)
    return false;
  const std::string text = to_lower(join_words(line.text));
  return std::ranges::any_of(
      std::array{"board=", "board:", "hand=", "hand:"},
      [&](const char* label) { return text.find(label) != std::string::npos; });
}

class PuzzlesReader final : Grammar {
 public:
  PuzzlesReader(const TextFile& text, std::optional<Rules> rules) : Grammar(text), rules_(rules) {}

  std::vector<Puzzle> read_all() {
    file.refuse_binary();
    const auto add_object = [&](const nlohmann::json& object, int line) {
      add(line, object.at("board").get<std::string>(), object.at("hand").get<std::string>(),
          object.value("rules", ""));
    };
    if (read_objects(file, add_object)) return std::move(puzzles_);
    std::vector<Line> lines = file.content_lines();
    // A tab that starts every line is indentation, and not the end of an empty board.
    while (!lines.empty() && std::ranges::all_of(lines, [](const Line& line) {
      return line.text.starts_with('\t');
    })) {
      for (Line& line : lines) line.text.remove_prefix(1);
    }
    for (const Line& line : lines) {
      for (const char mark : line.text)
        capitals_ |= mark >= 'A' && mark <= 'Z' ? 1U << (mark - 'A') : 0U;
    }
    has_capitals_ = std::ranges::any_of(lines, [](const Line& line) {
      return std::ranges::any_of(split_words(line.text), [](std::string_view word) {
        return word != "A" && word != "I" && to_upper(word) == word &&
               std::ranges::all_of(word, is_letter);
      });
    });
    const auto header = std::ranges::find_if(lines, [](const Line& line) {
      return line.text.find_first_of("dD") != std::string_view::npos &&
             std::ranges::any_of(fields_of(line.text), names_hand) && !has_label(line);
    });
    if (header != lines.end()) header_line_ = header->number;
    read_sections(std::move(lines));
    if (puzzles_.empty()) throw file.error("there is no puzzle");
    if (!columns_ && starts_with_words())
      throw file.error(first_line_,
                       "this could be a title or a puzzle; start a title with #, or add a first "
                       "line board,hand");
    return std::move(puzzles_);
  }

 private:
  struct Labelled {
    bool has_label = false;
    std::string text;
  };

  void add(int line, std::string_view row, std::string_view hand, std::string_view own_rules = "") {
    const auto parse = [](std::string_view name) { return rules_names.parse(name); };
    const std::optional<Rules> rules = rules_ ? rules_ : stated_rules_.at(line, own_rules, parse);
    if (puzzles_.empty()) first_line_ = line;
    try {
      puzzles_.emplace_back(row, hand, rules.value_or(Rules::cascade));
    } catch (const InputError& error) {
      throw file.error(line, error.what());
    }
  }

  /// Whether the first puzzle has vowels, and mostly colours that the others lack.
  [[nodiscard]] bool starts_with_words() const {
    const auto has_vowel = [](std::string_view balls) {
      return balls.find_first_of("AEIU") != std::string_view::npos;
    };
    const Puzzle& first = puzzles_[0];
    if (puzzles_.size() == 1 || !has_vowel(first.row()) || !has_vowel(first.hand())) return false;
    std::set<char> own(first.row().begin(), first.row().end());
    own.insert(first.hand().begin(), first.hand().end());
    const std::size_t colours = own.size();
    for (const Puzzle& other : std::span(puzzles_).subspan(1))
      std::erase_if(own, [&](char ball) {
        return (other.row() + other.hand()).find(ball) != std::string::npos;
      });
    return own.size() > 3 && 2 * own.size() > colours;
  }

  /// Any word is a row of balls too. So a name must look like prose, and unlike the file's rows.
  [[nodiscard]] Word kind_of(std::string_view word, Lines /*paragraph*/) const override {
    if (is_digits(word)) return Word::cell;
    if (names_row(word) || names_hand(word) || is_one_of(word, {"input", "answer", "output"}))
      return Word::name;
    if (!std::ranges::all_of(word, is_letter))
      return kind_among_numbers(word) == Word::name && mixes_cases(word) ? Word::name : Word::other;
    const bool has_vowel =
        word.find_first_of("aeiou") != std::string_view::npos || word.find_first_of("AEIU") == 0;
    if (mixes_cases(word)) return has_vowel ? Word::name : Word::other;
    const auto is_foreign = [&](char mark) {
      return mark >= 'a' && ((capitals_ >> (mark - 'a')) & 1U) == 0;
    };
    return has_capitals_ && has_vowel && std::ranges::any_of(word, is_foreign) ? Word::name
                                                                               : Word::cell;
  }

  [[nodiscard]] bool is_data(const Line& line) const override {
    const bool is_record = line.number > header_line_ &&
                           line.text.find_first_of(field_separators) != std::string_view::npos;
    return is_record || has_label(line);
  }

  /// Among boards of digits that have a line each, a count is the odd line out.
  [[nodiscard]] bool starts_with_count(Lines lines, std::int64_t /*count*/) const override {
    return fields_of(file.whole_line(lines[0])).size() == 1
               ? lines.size() % 2 == 1 || !is_digits(trim(lines[1].text))
               : !is_digits(join_words(lines[1].text));
  }

  /// If the line is a header, the rows below it have their board and hand in its columns.
  bool takes_header(const Fields& fields) {
    const auto row = std::ranges::find_if(fields, names_row);
    const auto hand = std::ranges::find_if(fields, names_hand);
    if (row == fields.end() || hand == fields.end()) return false;
    columns_ = {row - fields.begin(), hand - fields.begin()};
    rules_column_ = std::ranges::find(fields, "rules", to_lower) - fields.begin();
    if (rules_column_ == fields.size()) rules_column_ = SIZE_MAX;
    return true;
  }

  std::size_t read(const Section& section) override {
    const std::size_t before = puzzles_.size();
    for (const Line& title : section.titles) takes_header(fields_of(title.text));
    const auto is_one_word = [](const Line& line) { return split_words(line.text).size() == 1; };
    if (std::ranges::any_of(section.rows, has_label)) {
      read_labelled(section.rows);
    } else if (!columns_ && std::ranges::all_of(section.rows, is_one_word)) {
      read_single_words(section.rows);
    } else {
      for (const Line& line : section.rows) read_line(line);
    }
    return puzzles_.size() - before;
  }

  void read_line(const Line& line) {
    const Fields fields = fields_of(file.whole_line(line));
    if (takes_header(fields)) return;
    const auto [row, hand] = columns_.value_or(std::pair(0, 1));
    if (fields.size() <= std::max(row, hand))
      throw file.error(line.number, "there is no hand; write board,hand");
    const auto is_balls = [](std::string_view field) {
      return !field.empty() && std::ranges::all_of(field, is_letter);
    };
    const auto place = std::ssize(puzzles_);
    const auto is_numbered = [&] {
      return is_digits(fields[2]) && fields[0].size() < fields[1].size() &&
             (to_integer(fields[0]) == place || to_integer(fields[0]) == place + 1);
    };
    if (!columns_ && fields.size() > 2 && (is_balls(fields[2]) || is_numbered()))
      throw file.error(line.number,
                       "any two columns could be the board and the hand; name the columns in a "
                       "first line, such as name,board,hand");
    if (fields[row].find_first_of("aeiou") != std::string_view::npos &&
        kind_of(fields[row], {}) == Word::name)
      throw file.error(line.number, quote(fields[row]) +
                                        " could be a word or a row of balls; write a row in "
                                        "capitals, or start a remark with #");
    if (!columns_ && fields.size() > 3 &&
        std::ranges::all_of(fields, [](std::string_view field) { return field.size() == 1; }))
      throw file.error(line.number, "write the balls of a row with no spaces between them");
    if (!columns_ && !puzzles_.empty() && is_digits(puzzles_[0].row()) && is_balls(fields[row]))
      throw file.error(
          line.number,
          "the first puzzle is digits and this is letters; remove any header but board,hand");
    add(line.number, fields[row], fields[hand],
        rules_column_ < fields.size() ? fields[rules_column_] : "");
  }

  /// A board on one line and its hand on the next, as LeetCode's test cases have them.
  void read_single_words(Lines lines) {
    const auto has_fields = [&](const Line& line) {
      return fields_of(file.whole_line(line)).size() > 1;
    };
    const bool is_even = lines.size() % 2 == 0;
    if (std::ranges::none_of(lines, has_fields)) {
      if (!is_even) throw file.error(lines.back().number, "there is no hand; write board,hand");
      for (std::size_t i = 0; i < lines.size(); i += 2)
        add(lines[i].number, join_words(lines[i].text), join_words(lines[i + 1].text));
      return;
    }
    if (is_even && std::ranges::none_of(
                       lines, [](const Line& line) { return fields_of(line.text)[0].empty(); }))
      throw file.error(
          lines[0].number,
          "boards and hands may take turns here, or every hand may be empty; remove the "
          "separators for the first, or add a first line board,hand for the second");
    for (const Line& line : lines) read_line(line);
  }

  /// Each value follows its label, on the same line or the next.
  void read_labelled(Lines lines) {
    std::array<Labelled, 2> values;  // The board, and the hand.
    Labelled* open = nullptr;
    const auto finish = [&](const Line& line) {
      if (!values[0].has_label || !values[1].has_label)
        throw file.error(line.number,
                         values[0].has_label ? "there is no hand" : "there is no board");
      add(line.number, values[0].text, values[1].text);
      values = {};
    };
    for (const Line& line : lines) {
      std::string text(line.text);
      std::ranges::replace_if(
          text,
          [](char mark) { return std::string_view("=:$'*").find(mark) != std::string_view::npos; },
          ' ');
      for (const std::string_view word : split_words(text)) {
        if (is_one_of(word, {"board", "hand"})) {
          open = &values.at(is_one_of(word, {"board"}) ? 0 : 1);
          if (open->has_label) finish(line);
          open->has_label = true;
        } else if (open != nullptr && open->text.empty()) {
          open->text = word;
        } else if (!is_one_of(word, {"input", "my", "string"})) {
          throw file.error(
              line.number,
              quote(word) +
                  " has no label; write board = ... or hand = ..., as on the other lines");
        }
      }
    }
    finish(lines.back());
  }

  std::optional<Rules> rules_;
  Setting stated_rules_{file, "rules", rules_names};
  std::uint32_t capitals_ = 0;  ///< A bit for each capital letter that the file has.
  bool has_capitals_ = false;   ///< Whether any word is all in capitals.
  std::optional<std::pair<std::size_t, std::size_t>> columns_;
  int header_line_ = INT_MAX;  ///< Below it, a line with fields is no title.
  std::size_t rules_column_ = SIZE_MAX;
  std::vector<Puzzle> puzzles_;
  int first_line_ = 0;  ///< Of the first of them.
};

}  // namespace

std::vector<Puzzle> read_puzzles(const TextFile& file, std::optional<Rules> rules) {
  const auto is_puzzle = [](std::string_view line) { return split_words(line).size() == 2; };
  const auto starts_puzzle = [&](std::string_view above, std::string_view line,
                                 std::string_view /*below*/) {
    return is_puzzle(above) && is_puzzle(line);
  };
  const std::string_view top = std::string_view(file.text()).substr(0, file.text().find('\n') + 1);
  // With no A or O, no word names a column. With no T, none is a label.
  return read_in_pieces(
      file,
      {"BCDEFGHIJKLMNPQRSUVWXYZ", starts_puzzle,
       to_lower(top).starts_with("board,hand") ? top : ""},
      [&](const TextFile& part) { return PuzzlesReader(part, rules).read_all(); });
}

}  // namespace puzzlebench::zuma
