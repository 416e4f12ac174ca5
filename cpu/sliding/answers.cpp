#include "cpu/sliding/answers.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "cpu/common/json.hpp"
#include "cpu/common/words.hpp"
#include "cpu/sliding/read_boards.hpp"

namespace puzzlebench::sliding {
namespace {

constexpr std::string_view no_solution = "Board cannot be solved";
constexpr std::string_view no_moves = "[]";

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

Answer answer_from_text(const TextFile& file, std::span<const Line> lines, Shape shape) {
  Answer answer;
  if (lines.empty()) throw file.error("an answer is empty");
  const std::string first = to_upper(join_words(lines[0].text));
  if (lines.size() == 1 && first == no_moves) return answer;
  if (lines.size() == 1 && first == to_upper(join_words(no_solution))) {
    answer.solvable = false;
  } else if (lines.size() == 1 && first.find_first_not_of(move_letters) == std::string::npos) {
    answer.moves = first;
  } else {
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      text.append(i == 0 ? 0 : lines[i].number - lines[i - 1].number, '\n');
      text += lines[i].text;
    }
    try {
      answer.steps = read_grids(TextFile(file.name(), text), shape);
    } catch (const InputError&) {
      // Blank lines in front make the message give the right line. They are too slow to add to
      // every answer.
      answer.steps =
          read_grids(TextFile(file.name(), std::string(lines[0].number - 1, '\n') + text), shape);
    }
  }
  return answer;
}

}  // namespace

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
  const std::vector<Line> lines = with_objects_joined(file.content_lines());
  const bool is_json = !lines.empty() && trim(lines[0].text).starts_with('{');
  // A board takes several lines, or has a digit. Any other answer is a line of its own.
  const bool is_one_a_line =
      is_json || std::ranges::none_of(lines, [](const Line& line) {
        return line.text.find_first_of("0123456789_") != std::string_view::npos;
      });
  std::vector<std::vector<Line>> groups;
  for (const Line& line : lines) {
    const bool separates = trim(line.text) == answer_separator;
    if (groups.empty() || is_one_a_line != separates) groups.emplace_back();
    if (!separates) groups.back().push_back(line);
  }
  if (groups.size() != boards.size()) {
    throw file.error(
        fmt::format("the answers number {} and the boards {}; give text with --- between answers, "
                    "UDLR, or JSON",
                    groups.size(), boards.size()));
  }
  std::vector<Answer> answers(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    answers[i] = is_json ? read_json(file, groups[i][0].number, groups[i][0].text, answer_from_json)
                         : answer_from_text(file, groups[i], boards[i].shape());
  }
  return answers;
}

}  // namespace puzzlebench::sliding
