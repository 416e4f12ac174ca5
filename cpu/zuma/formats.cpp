#include "cpu/zuma/formats.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "cpu/common/json.hpp"
#include "cpu/common/words.hpp"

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

Puzzle puzzle_on(const TextFile& file, const Line& line, Rules rules) {
  const auto fields = fields_of(file.whole_line(line));
  if (std::ranges::any_of(fields, is_row_heading) &&
      std::ranges::count(fields, "hand", to_lower) > 0)
    throw file.error(line.number, "the board must come before the hand, in the first two columns");
  if (fields.size() < 2) throw file.error(line.number, "there is no hand; write board,hand");
  if (fields.size() > 2 && !has_separator(file.whole_line(line)) && !to_integer(fields[2]))
    throw file.error(line.number, "there are more than two words; write board,hand");
  try {
    return {fields[0], fields[1], rules};
  } catch (const InputError& error) {
    throw file.error(line.number, error.what());
  }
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
  std::vector<Line> lines = file.content_lines();
  const auto note = [&](const Line& line, const char* reading) {
    if (warn) warn(file.error(line.number, quote(line.text) + reading).what());
  };
  if (lines.size() > 1 && is_title_above(lines[0], lines[1])) {
    if (!is_header(lines[1]) || !is_prose(lines[0]))
      note(lines[0], " is taken as a title, and not as a puzzle");
    lines.erase(lines.begin());
  }
  std::erase_if(lines, is_header);
  std::vector<Puzzle> puzzles;
  puzzles.reserve(lines.size());
  for (const Line& line : lines) puzzles.push_back(puzzle_on(file, line, rules));
  // A row of units or totals would be the first or the last.
  for (std::size_t i = 0; i < lines.size(); i += std::max<std::size_t>(1, lines.size() - 1)) {
    if (mixes_cases(fields_of(lines[i].text).at(0))) note(lines[i], " is taken as a puzzle");
  }
  if (puzzles.empty()) throw file.error("there is no puzzle");
  return puzzles;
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
    if (is_drawing || (claims.empty() && !trim(line.text).starts_with('{') && is_title(line.text)))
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
