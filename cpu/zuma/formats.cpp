#include "cpu/zuma/formats.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "cpu/text/json.hpp"
#include "cpu/text/sections.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::zuma {
namespace {

bool has_separator(std::string_view line) {
  return line.find_first_of(field_separators) != std::string_view::npos;
}

std::vector<std::string_view> fields_of(std::string_view line) {
  return has_separator(line) ? split_fields(line) : split_words(line);
}

bool is_row_heading(std::string_view field) {
  return to_lower(field) == "board" || to_lower(field) == "row";
}

bool is_header(const Line& line) {
  const auto fields = fields_of(line.text);
  return fields.size() >= 2 && is_row_heading(fields[0]) && to_lower(fields[1]) == "hand";
}

bool is_prose(const Line& line) {
  return mixes_cases(line.text) || (to_upper(line.text) != line.text && !has_separator(line.text));
}

/// Any word is a row of balls. So a title shows only by standing before the header, or by being
/// written as prose above a line in capitals.
bool is_title_above(const Line& line, const Line& next) {
  return !is_header(line) &&
         (is_header(next) || (is_prose(line) && to_upper(next.text) == next.text));
}

Puzzle puzzle_at(const TextFile& file, const Line& line, std::string_view row,
                 std::string_view hand, Rules rules) {
  try {
    return {row, hand, rules};
  } catch (const InputError& error) {
    throw file.error(line.number, error.what());
  }
}

Puzzle puzzle_on(const TextFile& file, const Line& line, Rules rules) {
  const auto fields = fields_of(file.whole_line(line));
  if (std::ranges::any_of(fields, is_row_heading) &&
      std::ranges::count(fields, "hand", to_lower) > 0)
    throw file.error(line.number, "the board must come before the hand, in the first two columns");
  if (fields.size() < 2) throw file.error(line.number, "there is no hand; write board,hand");
  if (fields.size() > 2 && !has_separator(file.whole_line(line)) && !to_integer(fields[2]))
    throw file.error(line.number, "there are more than two words; write board,hand");
  return puzzle_at(file, line, fields[0], fields[1], rules);
}

/// Whether the line names a board or a hand, as in `$board = "WRRBBW"`.
bool has_label(const Line& line) {
  const std::string text = to_lower(join_words(line.text));
  return std::ranges::any_of(
      std::array{"board=", "board:", "hand=", "hand:"},
      [&](const char* label) { return text.find(label) != std::string::npos; });
}

/// Reads boards and hands that follow their labels, on the same line or the next.
class LabelReader {
 public:
  LabelReader(const TextFile& file, Rules rules) : file_(file), rules_(rules) {}

  std::vector<Puzzle> read(Lines lines) {
    const auto is_punctuation = [](char mark) {
      return std::string_view("=:$'*").find(mark) != std::string_view::npos;
    };
    for (const Line& line : lines) {
      if (!has_label(line) && !awaits_a_value()) {
        if (is_title(line.text) && mixes_cases(line.text)) continue;
        throw file_.error(line.number, "expected board = ... or hand = ..., as on the other lines");
      }
      std::string text(line.text);
      std::ranges::replace_if(text, is_punctuation, ' ');
      for (const std::string_view word : split_words(text)) take(line, word);
    }
    finish(lines.back());
    return std::move(puzzles_);
  }

 private:
  struct Value {
    bool has_label = false;
    std::string text;
  };

  [[nodiscard]] bool awaits_a_value() const { return open_ != nullptr && open_->text.empty(); }

  void take(const Line& line, std::string_view word) {
    const std::string name = to_lower(word);
    if (name == "board" || name == "hand") {
      open_ = name == "board" ? &row_ : &hand_;
      if (open_->has_label) finish(line);
      open_->has_label = true;
    } else if (awaits_a_value()) {
      open_->text = word;
    } else if (name != "input" && name != "my" && name != "string") {
      throw file_.error(line.number, quote(word) + " has no label");
    }
  }

  void finish(const Line& line) {
    if (!row_.has_label || !hand_.has_label)
      throw file_.error(line.number, row_.has_label ? "there is no hand" : "there is no board");
    puzzles_.push_back(puzzle_at(file_, line, row_.text, hand_.text, rules_));
    row_ = hand_ = Value();
  }

  const TextFile& file_;
  Rules rules_;
  std::vector<Puzzle> puzzles_;
  Value row_;
  Value hand_;
  Value* open_ = nullptr;  ///< The one whose label came last.
};

/// A board on one line and its hand on the next, as LeetCode's test cases have them.
std::vector<Puzzle> paired_puzzles(const TextFile& file, Lines lines, Rules rules) {
  if (lines.size() % 2 != 0)
    throw file.error(lines.back().number, "there is no hand; write board,hand");
  std::vector<Puzzle> puzzles;
  for (std::size_t i = 0; i < lines.size(); i += 2)
    puzzles.push_back(
        puzzle_at(file, lines[i], join_words(lines[i].text), join_words(lines[i + 1].text), rules));
  return puzzles;
}

std::vector<Puzzle> puzzles_in(const TextFile& file, Lines lines, Rules rules, const Warn& warn) {
  const auto is_one_field = [&](const Line& line) {
    return fields_of(file.whole_line(line)).size() == 1;
  };
  const auto is_one_word = [](const Line& line) { return split_words(line.text).size() == 1; };
  if (std::ranges::any_of(lines, has_label)) return LabelReader(file, rules).read(lines);
  if (std::ranges::all_of(lines, is_one_word)) {
    if (std::ranges::all_of(lines, is_one_field)) return paired_puzzles(file, lines, rules);
    if (lines.size() % 2 == 0)
      warn(file.error("every line is taken as a puzzle with an empty field; if boards and hands "
                      "take turns, remove the separators")
               .what());
  }
  std::vector<Puzzle> puzzles;
  for (const Line& line : lines) {
    if (is_header(line)) continue;
    puzzles.push_back(puzzle_on(file, line, rules));
    // A row of units or totals would be the first or the last.
    if ((puzzles.size() == 1 || &line == &lines.back()) && mixes_cases(fields_of(line.text).at(0)))
      warn(file.error(line.number, quote(line.text) + " is taken as a puzzle").what());
  }
  return puzzles;
}

Claim claim_from_json(const nlohmann::json& object) {
  if (!object.is_object()) throw InputError("an answer is a whole number, or a JSON object");
  Claim claim{whole_number(object.at("insertions"), "insertions"), std::nullopt,
              whole_number_at(object, "lower_bound")};
  if (claim.insertions < 0 || !object.contains("moves") || object["moves"].is_null()) return claim;
  claim.moves.emplace();
  for (const auto& move : as_list(object["moves"], "moves")) {
    if (!move.is_array() || move.size() != 2 || move[1].get<std::string>().size() != 1)
      throw InputError(R"(a move must be [position,"colour"])");
    const auto position =
        std::clamp<std::int64_t>(whole_number(move[0], "a position"), INT32_MIN, INT32_MAX);
    claim.moves->push_back({static_cast<int>(position), to_upper(move[1].get<std::string>())[0]});
  }
  return claim;
}

}  // namespace

std::vector<Puzzle> read_puzzles(const TextFile& file, Rules rules,
                                 const std::function<void(std::string_view)>& warn) {
  refuse_other_formats(file);
  std::vector<Line> lines = example_inputs(file.content_lines());
  std::erase_if(lines, is_separator);
  // A tab that starts every line is indentation, and not the end of an empty board.
  while (!lines.empty() &&
         std::ranges::all_of(lines, [](const Line& line) { return line.text.starts_with('\t'); })) {
    for (Line& line : lines) line.text.remove_prefix(1);
  }
  if (lines.size() > 1 && !has_label(lines[0]) && is_title_above(lines[0], lines[1])) {
    if (warn && (!is_header(lines[1]) || !is_prose(lines[0])))
      warn(file.error(lines[0].number,
                      quote(lines[0].text) + " is taken as a title, and not as a puzzle")
               .what());
    lines.erase(lines.begin());
  }
  if (std::ranges::all_of(lines, is_header)) throw file.error("there is no puzzle");
  const auto never = [](const Line& /*line*/, const Line& /*next*/) { return false; };
  // Among boards of digits that have a line each, a count is the odd line out.
  const auto is_count = [&](const Line& line, const Line& next) {
    return fields_of(file.whole_line(line)).size() == 1
               ? lines.size() % 2 == 1 || !is_digits(trim(next.text))
               : !is_digits(join_words(next.text));
  };
  const auto read = [&](Lines section, const Warn& note) {
    return puzzles_in(file, section, rules, note);
  };
  return read_batch<Puzzle>(file, lines, {{never, is_count}, read}, warn);
}

std::optional<std::string> fault_in_moves(const Puzzle& puzzle, const Claim& claim) {
  if (!claim.moves) return std::nullopt;
  if (std::ssize(*claim.moves) != claim.insertions)
    return fmt::format("there are {} insertions, not {}", claim.moves->size(), claim.insertions);
  return fault_in(puzzle, *claim.moves);
}

std::vector<Claim> read_claims(const TextFile& file) {
  std::vector<Claim> claims;
  for (const Line& line : with_objects_joined(file.content_lines())) {
    const bool is_drawing = line.text.find("->") != std::string_view::npos;
    if (is_drawing || is_separator(line) ||
        (claims.empty() && !trim(line.text).starts_with('{') && is_title(line.text)))
      continue;
    const auto number =
        split_words(line.text).size() == 1 ? to_integer(join_words(line.text)) : std::nullopt;
    claims.push_back(number ? Claim{*number, std::nullopt, std::nullopt}
                            : read_json(file, line.number, line.text, claim_from_json));
  }
  return claims;
}

std::string draw(const Puzzle& puzzle, const std::vector<Step>& steps) {
  std::string text;
  Balls row = puzzle.row();
  for (const auto& [insertion, after] : steps) {
    text += fmt::format("  {} at {:<3} {}({}){} -> {}\n", insertion.colour, insertion.position,
                        row.substr(0, insertion.position), insertion.colour,
                        row.substr(insertion.position), after.empty() ? "(empty)" : after);
    row = after;
  }
  return text;
}

}  // namespace puzzlebench::zuma
