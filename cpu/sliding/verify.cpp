#include "cpu/sliding/verify.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace puzzlebench::sliding {
namespace {

/// The textbook test, on purpose not the solver's. A move along a row changes no inversion, and one
/// along a column passes `cols - 1` tiles.
bool passes_inversion_count(const Board& board, const Board& goal) {
  std::vector<Tile> ranks(goal.tiles().size());  // By tile, in the goal's reading order.
  Tile rank = 0;
  for (const Tile tile : goal.tiles()) ranks[tile] = tile == 0 ? 0 : ++rank;
  std::vector<Tile> tiles = board.tiles();
  for (Tile& tile : tiles) tile = ranks[tile];
  int inversions = 0;
  for (auto tile = tiles.begin(); tile != tiles.end(); ++tile) {
    inversions += static_cast<int>(
        std::count_if(tile, tiles.end(), [&](Tile later) { return later != 0 && later < *tile; }));
  }
  const auto [rows, cols] = board.shape();
  if (rows == 1 || cols == 1) return inversions == 0;
  const int rows_to_cross = (board.blank() / cols) + (goal.blank() / cols);
  return (inversions + (rows_to_cross * (cols - 1))) % 2 == 0;
}

bool is_one_move(const Board& from, const Board& to) {
  return std::ranges::any_of(move_letters, [&](char move) {
    Board next = from;
    return next.play(move) && next == to;
  });
}

std::optional<std::string> fault_in_steps(const Board& board, const Board& goal,
                                          const std::vector<Board>& steps) {
  if (steps.front() != board) return "the first board is not the start";
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (!is_one_move(steps[i - 1], steps[i]))
      return fmt::format("board {} is not one move from the board before it", i + 1);
  }
  if (is_one_move(steps.back(), goal)) return std::nullopt;
  return steps.back() == goal ? "the goal itself should be left out"
                              : "the last board is not one move from the goal";
}

std::optional<std::string> fault_in_moves(Board board, const Board& goal, const Moves& moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!board.play(moves[i]))
      return fmt::format("move {}, {}, is illegal", i + 1, quote(moves.substr(i, 1)));
  }
  if (board == goal) return std::nullopt;
  return "the moves do not end at the goal";
}

}  // namespace

std::size_t length_of(const Answer& answer) { return answer.moves.size() + answer.steps.size(); }

std::optional<std::string> fault_in(const Board& board, Goal goal, const Answer& answer) {
  return fault_in(board, Board::solved(board.shape(), goal), answer);
}

std::optional<std::string> fault_in(const Board& board, const Board& goal, const Answer& answer) {
  if (!answer.solvable) {
    if (passes_inversion_count(board, goal))
      return "the board is said to be unsolvable, and is not";
    return std::nullopt;
  }
  if (answer.length && *answer.length != static_cast<std::int64_t>(length_of(answer)))
    return fmt::format("the length is said to be {}, and is {}", *answer.length, length_of(answer));
  if (std::cmp_greater(answer.lower_bound.value_or(0), length_of(answer)))
    return "the lower bound is more than the solution's own length";
  return answer.steps.empty() ? fault_in_moves(board, goal, answer.moves)
                              : fault_in_steps(board, goal, answer.steps);
}

}  // namespace puzzlebench::sliding
