#include "cpu/sliding/answers.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/text/csv.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::sliding {
namespace {

constexpr std::string_view no_solution = "Board cannot be solved";
constexpr std::string_view no_moves = "[]";
constexpr std::string_view solved_in = "Solved in ";

Answer answer_from_json(const nlohmann::json& object) {
  Answer answer;
  answer.solvable = object.value("solvable", true);
  if (!answer.solvable) return answer;
  answer.moves = to_upper(object.at("moves").get<std::string>());
  answer.length = whole_number_at(object, "length");
  answer.lower_bound = whole_number_at(object, "lower_bound");
  answer.claims_optimal = object.value("optimal", false);
  return answer;
}

Answer answer_from_record(const CsvTable::Record& record) {
  const auto number = [&](const std::string& column) -> std::optional<std::int64_t> {
    const auto count = record.count(column);
    return count ? std::optional(std::min<std::uint64_t>(*count, INT64_MAX)) : std::nullopt;
  };
  return {to_lower(record.text("solvable")) != "false",
          to_upper(record.text("moves")),
          {},
          number("length"),
          number("lower_bound"),
          to_lower(record.text("optimal")) == "true"};
}

/// The ways in which judges say that there is no solution.
bool says_unsolvable(const Line& line) {
  const std::string text = to_lower(join_words(line.text));
  return text == "-1" || text == "unsolvable" || text == "thispuzzleisnotsolvable." ||
         text == to_lower(join_words(no_solution));
}

/// The answer on a line of letters, if it is one. A number before them is their length, and one
/// after a letter repeats it.
std::optional<Answer> answer_on(const TextFile& file, const Line& line) {
  constexpr std::string_view digits = "0123456789";
  Answer answer;
  const std::string text = to_upper(join_words(line.text));
  answer.solvable = !says_unsolvable(line);
  if (!answer.solvable || text == no_moves) return answer;
  std::size_t at = text.find_first_not_of(digits);
  if (at == std::string::npos) return std::nullopt;
  answer.length = to_integer(text.substr(0, at));
  for (std::size_t end = 0; at < text.size(); at = end) {
    if (move_letters.find(text[at]) == std::string_view::npos) return std::nullopt;
    end = std::min(text.find_first_not_of(digits, at + 1), text.size());
    const auto times = end == at + 1 ? 1 : to_integer(text.substr(at + 1, end - at - 1));
    if (!times || *times > max_cells || answer.moves.size() > max_file_bytes)
      throw file.error(line.number, "a move is repeated past the edge of any board");
    answer.moves.append(*times, text[at]);
  }
  return answer;
}

std::optional<std::int64_t> length_on(const Line& line) {
  return split_words(line.text).size() == 1 && is_digits(join_words(line.text))
             ? to_integer(join_words(line.text))
             : std::nullopt;
}

/// The lines of the first answer. One that lists boards takes all that there are.
Lines first_answer_in(const TextFile& file, Lines lines, Shape shape) {
  const auto length = length_on(lines[0]);
  if (!length) return answer_on(file, lines[0]) ? lines.first(1) : lines;
  const auto next = lines.size() > 1 ? answer_on(file, lines[1]) : std::nullopt;
  if (next && next->solvable && !next->length && (*length > 0 || next->moves.empty()))
    return lines.first(2);
  return *length == 0 && shape.cols > 1 ? lines.first(1) : lines;
}

/// Of what `draw_solution` wrote, the moves and the length are read.
Answer answer_from_picture(Lines lines) {
  Answer answer;
  answer.solvable = lines.back().text.starts_with(solved_in);
  if (answer.solvable) answer.length = to_integer(split_words(lines.back().text)[2]);
  for (const Line& line : lines) {
    const std::size_t colon = line.text.find(": ");
    if (line.text.starts_with("Move ") && colon != std::string_view::npos)
      answer.moves += line.text.substr(colon + 2, 1);
  }
  return answer;
}

Answer answer_from_text(const TextFile& file, Lines lines, Shape shape) {
  if (lines.size() > 1 && split_words(lines.back().text).size() > 2 &&
      (lines.back().text.starts_with(solved_in) || lines.back().text == no_solution))
    return answer_from_picture(lines);
  Answer answer;
  const auto length = length_on(lines[0]);
  if (length && (shape.cols > 1 || answer_on(file, lines.back()))) {
    answer.length = length;
    lines = lines.subspan(1);
  }
  if (lines.empty()) return answer;
  if (auto letters = lines.size() == 1 ? answer_on(file, lines[0]) : std::nullopt) {
    if (answer.length) letters->length = answer.length;
    return *letters;
  }
  const std::string_view text(lines.front().text.begin(), lines.back().text.end());
  answer.steps = read_grids(file.part(lines[0].number, text), shape);
  return answer;
}

/// Its tiles are in columns, and its blank is a dot.
std::string picture_of(const Board& board) {
  const std::size_t digits = fmt::formatted_size("{}", board.shape().cells() - 1);
  std::string text;
  for (int cell = 0; const Tile tile : board.tiles()) {
    text += fmt::format("{:>{}}{}", tile == 0 ? "." : std::to_string(tile), digits,
                        ++cell % board.shape().cols == 0 ? '\n' : ' ');
  }
  return text;
}

}  // namespace

void draw_solution(Board board, const std::optional<Moves>& moves, std::string_view letters,
                   const std::function<void(std::string_view)>& write) {
  write(picture_of(board));
  if (!moves) {
    write(fmt::format("\n{}\n", no_solution));
    return;
  }
  for (std::size_t i = 0; i < moves->size(); ++i) {
    const int blank = board.blank();
    board.play((*moves)[i]);
    write(fmt::format("\nMove {}: {}, tile {}\n{}", i + 1, letters[i], board.tiles()[blank],
                      picture_of(board)));
  }
  write(fmt::format("\n{}{} move{}\n", solved_in, moves->size(), moves->size() == 1 ? "" : "s"));
}

void write_answer(Board board, const std::optional<Moves>& moves,
                  const std::function<void(std::string_view)>& write) {
  if (!moves || moves->empty()) {
    write(std::string(moves ? no_moves : no_solution) + '\n');
    return;
  }
  constexpr std::size_t piece_bytes = 65536;
  std::string text;
  for (const char move : *moves) {
    text += write_rows(board) + '\n';
    board.play(move);
    if (text.size() >= piece_bytes) write(std::exchange(text, ""));
  }
  write(text);
}

std::vector<Answer> read_answers(const TextFile& file, const std::vector<Board>& boards) {
  if (CsvTable::has_header(file, {"moves"})) {
    const CsvTable table(file, {"moves"});
    std::vector<Answer> answers(table.records().size());
    std::ranges::transform(table.records(), answers.begin(), answer_from_record);
    check_answer_count(file, answers.size(), boards.size());
    return answers;
  }
  const std::vector<Line> lines = with_objects_joined(file.content_lines());
  const bool is_json = !lines.empty() && trim(lines[0].text).starts_with('{');
  std::vector<Lines> groups;
  for (auto next = lines.begin(), end = next; next != lines.end();) {
    if (is_separator(*next)) {
      ++next;
      continue;
    }
    if (end <= next) end = std::find_if(next, lines.end(), is_separator);
    const Shape shape = groups.size() < boards.size() ? boards[groups.size()].shape() : Shape{2, 2};
    groups.push_back(is_json ? Lines(next, 1) : first_answer_in(file, Lines(next, end), shape));
    next += std::ssize(groups.back());
  }
  if (groups.size() != boards.size()) {
    throw file.error(
        fmt::format("the answers number {} and the boards {}; give text with --- between answers, "
                    "UDLR, JSON or CSV",
                    groups.size(), boards.size()));
  }
  std::vector<Answer> answers(groups.size());
  constexpr std::size_t few_answers = 64;
  for_each_instance(groups.size() > few_answers ? Backend::cpu : Backend::reference, groups.size(),
                    [&](std::size_t i) {
                      answers[i] = is_json ? read_json(file, groups[i][0].number, groups[i][0].text,
                                                       answer_from_json)
                                           : answer_from_text(file, groups[i], boards[i].shape());
                    });
  return answers;
}

}  // namespace puzzlebench::sliding
