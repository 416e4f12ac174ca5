#include "cpu/samegame/formats.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"
#include "cpu/text/answer_parts.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/words.hpp"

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

/// Adds the grid, top row first, with `shift` added to each cell.
std::string with_grid(std::string text, const Board& board, int shift) {
  for (int row = 0; row < board.height(); ++row) {
    for (int col = 0; col < board.width(); ++col)
      append(text, board.at(Move{row, col}) + shift, col + 1 < board.width() ? ' ' : '\n');
  }
  return text;
}

void add_moves(const TextFile& file, const Line& line, Coordinates coordinates, Answer& answer) {
  const bool is_codingame = coordinates == Coordinates::codingame;
  std::vector<std::string_view> commands = split(line.text, ';');
  if (!is_codingame || split_words(commands[0]).size() < 2) commands = {line.text};
  for (const std::string_view command : commands) {
    const auto words = split_words(command);
    const bool has_pair = words.size() == 2 || (is_codingame && words.size() > 2);
    const auto first = has_pair ? to_integer(words[0]) : std::nullopt;
    const auto second = has_pair ? to_integer(words[1]) : std::nullopt;
    if (!first || !second)
      throw file.error(
          line.number,
          fmt::format("expected {}, not {}",
                      is_codingame ? "a column and a row" : "a row and a column", quote(command)));
    answer.moves.push_back(move_of(*first, *second));
  }
}

/// In a game that is drawn, each move is followed by its points.
std::vector<Line> moves_in_picture(Lines lines) {
  std::vector<Line> moves;
  for (const Line& line : lines) {
    const std::string_view move = line.text.substr(0, line.text.find("  +"));
    if (move != line.text) moves.push_back({line.number, is_blank(move) ? line.text : move});
  }
  return moves;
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
  return with_grid(fmt::format("{} {} {}\n", board.height(), board.width(), colours), board, 0);
}

std::string write_codingame_board(const Board& board) { return with_grid("", board, -1); }

std::vector<Move> as_written(std::vector<Move> moves, Coordinates coordinates, const Board& board) {
  if (coordinates == Coordinates::row_col) return moves;
  for (Move& move : moves) move = {move.col, board.height() - 1 - move.row};
  return moves;
}

std::vector<Move> as_played(std::vector<Move> written, Coordinates coordinates,
                            const Board& board) {
  if (coordinates == Coordinates::row_col) return written;
  for (Move& move : written) move = board.move_at(move.row, move.col);
  return written;
}

std::string write_moves(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) {
    append(text, move.row, ' ');
    append(text, move.col, '\n');
  }
  return text;
}

Answer read_answer(const TextFile& file, Coordinates coordinates) {
  if (const std::string text = file.uncommented(); trim(text).starts_with('{'))
    return read_json(file, 1, text, answer_from_json);
  Answer answer;
  std::vector<Line> lines = file.content_lines((max_board_cells / 2) + 1);
  if (!lines.empty() && lines.back().text.ends_with("cells left")) lines = moves_in_picture(lines);
  const bool wants_row = coordinates == Coordinates::row_col;
  if (!lines.empty() && to_lower(join_words(lines[0].text)).starts_with(wants_row ? "col" : "row"))
    throw file.error(lines[0].number,
                     wants_row
                         ? "the row must come before the column, unless --moves codingame is given"
                         : "under --moves codingame, the column comes before the row");
  const bool has_message = !lines.empty() && to_integer(split_words(lines[0].text)[0]);
  for (const Line& line : has_message ? lines : untitled(lines))
    add_moves(file, line, coordinates, answer);
  return answer;
}

}  // namespace puzzlebench::samegame
