#include "cpu/zuma/formats.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "cpu/common/json.hpp"

namespace puzzlebench::zuma {
namespace {

constexpr std::string_view header = "board,hand";

bool has_separator(std::string_view line) {
  return line.find_first_of(field_separators) != std::string_view::npos;
}

std::vector<std::string_view> fields_of(std::string_view line) {
  return has_separator(line) ? split_fields(line) : split_words(line);
}

/// The line's first two fields, in small letters.
std::string heading_of(const Line& line) {
  const auto fields = fields_of(line.text);
  return fields.size() < 2 ? "" : to_lower(fields[0]) + ',' + to_lower(fields[1]);
}

/// Any word is a row of balls. So a title shows only by standing before the header, or by being
/// written as prose above a line in capitals.
bool is_title_above(const Line& line, const Line& next) {
  const bool is_prose =
      mixes_cases(line.text) || (to_upper(line.text) != line.text && !has_separator(line.text));
  const bool is_header = heading_of(line) == header;
  return !is_header &&
         (heading_of(next) == header || (is_prose && to_upper(next.text) == next.text));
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
  if (lines.size() > 1 && is_title_above(lines[0], lines[1])) {
    if (warn && heading_of(lines[1]) != header)
      warn(file.error(lines[0].number,
                      quote(lines[0].text) + " is taken as a title, and not as a puzzle")
               .what());
    lines.erase(lines.begin());
  }
  std::vector<Puzzle> puzzles;
  for (const Line& line : lines) {
    if (heading_of(line) == header) continue;
    const auto fields = fields_of(file.whole_line(line));
    if (std::ranges::count(fields, "board", to_lower) > 0 &&
        std::ranges::count(fields, "hand", to_lower) > 0)
      throw file.error(line.number,
                       "the board must come before the hand, in the first two columns");
    if (fields.size() < 2) throw file.error(line.number, "there is no hand; write board,hand");
    if (fields.size() > 2 && !has_separator(file.whole_line(line)) && !to_integer(fields[2]))
      throw file.error(line.number, "there are more than two words; write board,hand");
    try {
      puzzles.emplace_back(fields[0], fields[1], rules);
    } catch (const InputError& error) {
      throw file.error(line.number, error.what());
    }
  }
  if (puzzles.empty()) throw file.error("there is no puzzle");
  return puzzles;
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

}  // namespace puzzlebench::zuma
