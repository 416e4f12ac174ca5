#include "cpu/samegame/formats.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/json.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"
#include "cpu/common/words.hpp"

namespace puzzlebench::samegame {
namespace {

void append(std::string& text, int number, char after) {
  std::array<char, 16> digits{};
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  text += after;
}

/// A coordinate far off the board is illegal all the same.
Move move_of(std::int64_t row, std::int64_t col) {
  const auto narrow = [](std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -INT32_MAX / 2, INT32_MAX / 2));
  };
  return {narrow(row), narrow(col)};
}

Answer answer_from_json(const nlohmann::json& object) {
  Answer answer;
  for (const auto& move : as_list(object.at("moves"), "moves")) {
    if (!move.is_array() || move.size() != 2) throw InputError("a move must be [row, col]");
    answer.moves.push_back(
        move_of(whole_number(move[0], "a row"), whole_number(move[1], "a column")));
  }
  answer.score = whole_number_at(object, "score");
  answer.cells_left = whole_number_at(object, "cells_left");
  answer.claims_optimal = object.contains("optimal") && object["optimal"] == true;
  return answer;
}

}  // namespace

Size parse_size(std::string_view text) {
  const std::string lower = to_lower(text);
  const auto parts = split(lower, 'x');
  if (parts.size() != 3)
    throw InputError(fmt::format("a size must be ROWSxCOLUMNSxCOLOURS, not {}", quote(text)));
  const Size size{static_cast<int>(parse_count(parts[0], "the rows", 1, max_side)),
                  static_cast<int>(parse_count(parts[1], "the columns", 1, max_side)),
                  static_cast<int>(parse_count(parts[2], "the colours", 1, max_colours))};
  if (std::int64_t{size.height} * size.width > max_board_cells) {
    throw InputError(
        fmt::format("the size {} is over the limit of {} cells", quote(text), max_board_cells));
  }
  return size;
}

std::string write_board(const Board& board, int colours) {
  std::string text = fmt::format("{} {} {}\n", board.height(), board.width(), colours);
  for (int row = 0; row < board.height(); ++row) {
    for (int col = 0; col < board.width(); ++col)
      append(text, board.at(Move{row, col}), col + 1 < board.width() ? ' ' : '\n');
  }
  return text;
}

std::string write_moves(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) {
    append(text, move.row, ' ');
    append(text, move.col, '\n');
  }
  return text;
}

Answer read_answer(const TextFile& file) {
  if (const std::string text = file.uncommented(); trim(text).starts_with('{'))
    return read_json(file, 1, text, answer_from_json);
  Answer answer;
  bool is_first = true;
  for (const Line& line : file.content_lines((max_board_cells / 2) + 1)) {
    const auto words = split_words(line.text);
    if (std::exchange(is_first, false) && !words.empty() &&
        std::ranges::none_of(words.front(), [](char mark) { return mark >= '0' && mark <= '9'; })) {
      if (to_lower(words.front()).starts_with("col"))
        throw file.error(line.number, "the row must come before the column");
      continue;  // A title or a header.
    }
    const auto row = words.size() == 2 ? to_integer(words[0]) : std::nullopt;
    const auto col = words.size() == 2 ? to_integer(words[1]) : std::nullopt;
    if (!row || !col)
      throw file.error(line.number,
                       fmt::format("expected a row and a column, not {}", quote(line.text)));
    answer.moves.push_back(move_of(*row, *col));
  }
  return answer;
}

}  // namespace puzzlebench::samegame
