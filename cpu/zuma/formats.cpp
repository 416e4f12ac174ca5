#include "cpu/zuma/formats.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include <fmt/format.h>

#include "cpu/text/csv.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/titles.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::zuma {
namespace {

Insertion insertion_of(std::int64_t position, std::string_view colour) {
  return {static_cast<int>(std::clamp<std::int64_t>(position, INT32_MIN, INT32_MAX)),
          to_upper(colour)[0]};
}

/// A move is its colour and then its position, as in `R2`.
Claim claim_from_record(const CsvTable::Record& record) {
  const auto number = [&](const std::string& column) {
    const auto value = to_integer(record.text(column));
    if (!value && !record.text(column).empty())
      throw record.error(column + " must be a whole number");
    return value;
  };
  Claim claim{number("insertions"), std::nullopt, number("lower_bound")};
  const std::string moves = record.text("moves");
  if (moves.empty()) return claim;
  auto& insertions = claim.moves.emplace();
  for (const std::string_view move : split_words(moves)) {
    const auto position = to_integer(move.substr(1));
    if (!position) throw record.error("a move must read like R2, and not " + quote(move));
    insertions.push_back(insertion_of(*position, move));
  }
  return claim;
}

/// A number, or what is printed when time runs out: `from L to U` or `at least L, or -1`.
std::optional<Claim> claim_from_words(const std::vector<std::string_view>& words) {
  if (words.size() == 1 && to_integer(words[0])) return Claim{to_integer(words[0]), {}, {}};
  if (words.size() == 4 && words[0] == "from" && to_integer(words[3]))
    return Claim{to_integer(words[3]), {}, to_integer(words[1])};
  if (words.size() == 5 && words[1] == "least")
    return Claim{std::nullopt, {}, to_integer(words[2])};
  return std::nullopt;
}

Claim claim_from_json(const nlohmann::json& object) {
  if (!object.is_object()) throw InputError("an answer is a whole number, or a JSON object");
  if (!object.contains("insertions")) throw InputError("the answer has no insertions");
  Claim claim{whole_number_at(object, "insertions"), std::nullopt,
              whole_number_at(object, "lower_bound")};
  if (claim.insertions.value_or(-1) < 0 || !object.contains("moves") || object["moves"].is_null())
    return claim;
  claim.moves.emplace();
  for (const auto& move : as_list(object["moves"], "moves")) {
    if (!move.is_array() || move.size() != 2 || move[1].get<std::string>().size() != 1)
      throw InputError(R"(a move must be [position,"colour"])");
    claim.moves->push_back(
        insertion_of(whole_number(move[0], "a position"), move[1].get<std::string>()));
  }
  return claim;
}

}  // namespace

std::optional<std::string> fault_in_moves(const Puzzle& puzzle, const Claim& claim) {
  if (!claim.moves) return std::nullopt;
  if (std::ssize(*claim.moves) != claim.insertions)
    return fmt::format("there are {} insertions, not {}", claim.moves->size(),
                       claim.insertions.value_or(0));
  return fault_in(puzzle, *claim.moves);
}

std::vector<Claim> read_claims(const TextFile& file) {
  std::vector<Claim> claims;
  if (CsvTable::has_header(file, {"insertions"})) {
    const CsvTable table(file, {"insertions"});
    std::ranges::transform(table.records(), std::back_inserter(claims), claim_from_record);
    return claims;
  }
  for (const Line& line : with_objects_joined(file.content_lines())) {
    if (const auto claim = claim_from_words(split_words(line.text))) {
      claims.push_back(*claim);
    } else if (const bool is_drawing = line.text.find("->") != std::string_view::npos;
               !is_drawing && !is_separator(line) && !(claims.empty() && is_title(line.text, ""))) {
      claims.push_back(read_json(file, line.number, line.text, claim_from_json));
    }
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
