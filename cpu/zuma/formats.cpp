#include "cpu/zuma/formats.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace puzzlebench::zuma {
namespace {

bool has_separator(std::string_view line) {
  return line.find_first_of(field_separators) != std::string_view::npos;
}

std::vector<std::string_view> fields_of(std::string_view line) {
  return has_separator(line) ? split_fields(line) : split_words(line);
}

bool is_header(const Line& line) {
  const auto fields = fields_of(line.text);
  return fields.size() >= 2 && to_lower(fields[0]) == "board" && to_lower(fields[1]) == "hand";
}

Claim claim_from_json(std::string_view text) {
  const auto object = nlohmann::json::parse(text);
  Claim claim{object.at("insertions").get<std::int64_t>(), std::nullopt};
  if (claim.insertions < 0 || !object.contains("moves") || object["moves"].is_null()) return claim;
  claim.moves.emplace();
  for (const auto& move : object["moves"]) {
    const std::string colour = to_upper(move.at(1).get<std::string>());
    if (colour.size() != 1 || !move.at(0).is_number_integer())
      throw InputError(R"(a move is not [position,"colour"])");
    claim.moves->push_back({static_cast<int>(std::clamp<std::int64_t>(move[0].get<std::int64_t>(),
                                                                      INT32_MIN, INT32_MAX)),
                            colour[0]});
  }
  return claim;
}

}  // namespace

std::vector<Puzzle> read_puzzles(const TextFile& file, Rules rules) {
  std::vector<Line> lines = file.content_lines();
  // Any words are balls. So a title shows only by coming before the header, or by having a space in
  // its first field and no second one, where the next line has separators.
  const auto is_title = [&](std::size_t i) {
    return i + 1 < lines.size() && !has_separator(lines[i].text) &&
           (is_header(lines[i + 1]) || (split_words(lines[i].text).size() > 1 &&
                                        has_separator(file.whole_line(lines.back()))));
  };
  std::size_t first = 0;
  while (is_title(first)) ++first;
  if (first < lines.size() && is_header(lines[first])) ++first;

  std::vector<Puzzle> puzzles;
  for (const Line& line : std::span(lines).subspan(first)) {
    const auto fields = fields_of(file.whole_line(line));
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
  for (const Line& line : file.content_lines()) {
    try {
      const auto number = to_integer(join_words(line.text));
      const bool is_one_number = number && split_words(line.text).size() == 1;
      claims.push_back(is_one_number ? Claim{*number, std::nullopt} : claim_from_json(line.text));
    } catch (const std::exception& error) {
      throw file.error(line.number, fmt::format("not a number, nor an answer in JSON: {}",
                                                printable(error.what())));
    }
  }
  return claims;
}

}  // namespace puzzlebench::zuma
