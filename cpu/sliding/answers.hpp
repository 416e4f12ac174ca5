#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "cpu/sliding/core/board.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::sliding {

/// What someone says of a board.
struct Answer {
  bool solvable = true;
  /// The solution is in one of these two forms. `steps` runs from the start up to the goal, which
  /// it leaves out.
  Moves moves;
  std::vector<Board> steps;
  std::optional<std::int64_t> length;
  std::optional<std::int64_t> lower_bound;
  bool claims_optimal = false;
};

/// Writes a solution as anoopelias/jsplay does, in pieces, since a large board's can be vast.
void write_answer(Board board, const std::optional<Moves>& moves,
                  const std::function<void(std::string_view)>& write);

/// Draws every board of a solution, under the letter of the move that leads to it, and gives the
/// length. `letters` are the moves as the reader wants them.
void draw_solution(Board board, const std::optional<Moves>& moves, std::string_view letters,
                   const std::function<void(std::string_view)>& write);

/// Reads the answers to `boards`: JSON lines, CSV, or else that text or a line of UDLR for each,
/// which may follow its length and have counts, as in `U2L`. Throws InputError, also if there are
/// more or fewer.
[[nodiscard]] std::vector<Answer> read_answers(const TextFile& file,
                                               const std::vector<Board>& boards);

}  // namespace puzzlebench::sliding
