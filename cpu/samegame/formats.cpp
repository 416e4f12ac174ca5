#include "cpu/samegame/formats.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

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

Answer read_json_answer(const TextFile& file) {
  const auto whole = [](const nlohmann::json& value) {
    if (!value.is_number_integer()) throw InputError("expected a whole number");
    return value.get<std::int64_t>();
  };
  try {
    const auto object = nlohmann::json::parse(file.text());
    if (!object.at("moves").is_array()) throw InputError("moves must be a list");
    Answer answer;
    for (const auto& move : object.at("moves")) {
      if (move.size() != 2) throw InputError("a move must be [row, col]");
      answer.moves.push_back(move_of(whole(move.at(0)), whole(move.at(1))));
    }
    if (object.contains("score")) answer.score = whole(object.at("score"));
    if (object.contains("cells_left")) answer.cells_left = whole(object.at("cells_left"));
    return answer;
  } catch (const std::exception& error) {
    throw file.error(fmt::format("not an answer in JSON: {}", printable(error.what())));
  }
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
  if (trim(file.text()).starts_with('{')) return read_json_answer(file);
  Answer answer;
  bool is_first = true;
  for (const Line& line : file.content_lines()) {
    const auto words = split_words(line.text);
    if (std::exchange(is_first, false) && !words.empty() &&
        std::ranges::none_of(words.front(), [](char mark) { return mark >= '0' && mark <= '9'; })) {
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
