// Solves a board as a person would. It puts the tiles of the far row or column in place, and never
// moves them again, which leaves a smaller board of the same kind. The last 3x3 is small enough to
// search.
#include "cpu/sliding/anytime/line_by_line.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <utility>
#include <vector>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/search/conflicts.hpp"

namespace puzzlebench::sliding::detail {
namespace {

class LineSolver {
 public:
  explicit LineSolver(const Board& board)
      : board_(board), shape_(board.shape()), is_locked_(shape_.cells()) {}

  /// `ending` is played once the blank is first.
  Moves run(const Moves& ending) {
    Shape left = shape_;
    while (std::min(left.rows, left.cols) > 1 && std::max(left.rows, left.cols) > 3) {
      if (left.rows >= left.cols) {
        finish_line((left.rows * shape_.cols) - shape_.cols, left.cols, 1, -shape_.cols);
        --left.rows;
      } else {
        finish_line(left.cols - 1, left.rows, shape_.cols, -1);
        --left.cols;
      }
    }
    finish_corner(left);
    play(ending);
    return moves_;
  }

 private:
  [[nodiscard]] int cell_of(int tile) const {
    return static_cast<int>(std::ranges::find(board_.tiles(), tile) - board_.tiles().begin());
  }

  void play(const Moves& moves) {
    for (const char move : moves) {
      board_.play(move);
      if (!moves_.empty() && moves_.back() == turned({move})[0]) {
        moves_.pop_back();
      } else {
        moves_ += move;
      }
    }
  }

  /// Walks the blank to the nearest cell that `is_wanted`, round the locked cells and `kept`.
  template <class IsWanted>
  void walk_blank(int kept, IsWanted is_wanted) {
    std::vector<std::int8_t> arrival(shape_.cells(), -1);
    std::vector<int> queue{board_.blank()};
    std::size_t next = 0;
    for (; !is_wanted(queue.at(next)); ++next) {
      for (int move = 0; move < move_count; ++move) {
        const int cell = shape_.neighbour(queue[next], move);
        if (cell < 0 || cell == kept || is_locked_[cell] || arrival[cell] >= 0) continue;
        arrival[cell] = static_cast<std::int8_t>(move);
        queue.push_back(cell);
      }
    }
    Moves path;
    for (int cell = queue[next]; cell != board_.blank();
         cell = shape_.neighbour(cell, arrival[cell] ^ 1))
      path += move_letters[arrival[cell]];
    play({path.rbegin(), path.rend()});
  }

  /// Each step is whichever way homewards the blank gets to first.
  void bring(int tile, int target) {
    for (int at = cell_of(tile); at != target;) {
      walk_blank(at, [&](int cell) {
        return shape_.distance(cell, at) == 1 &&
               shape_.distance(cell, target) < shape_.distance(at, target);
      });
      const int from = std::exchange(at, board_.blank());
      for (int move = 0; move < move_count; ++move) {
        if (shape_.neighbour(at, move) == from) play({move_letters[move]});
      }
    }
  }

  /// The line has `length` cells from `first`, `along` apart. The rest of the board is `inwards`.
  void finish_line(int first, int length, int along, int inwards) {
    for (int cell = first + ((length - 1) * along); cell != first + along; cell -= along) {
      bring(cell, cell);
      is_locked_[cell] = true;
    }
    // The last two cannot go in one at a time. They are gathered in a window of 2 by 3 cells.
    const int second = first + along;
    const std::array window{first,
                            second,
                            first + inwards,
                            second + inwards,
                            first + (2 * inwards),
                            second + (2 * inwards)};
    const auto is_in_window = [&](int cell) { return std::ranges::count(window, cell) > 0; };
    if (cell_of(first) != first || cell_of(second) != second) {
      bring(second, first);
      is_locked_[first] = true;
      if (!is_in_window(cell_of(first))) bring(first, window.back());
      walk_blank(cell_of(first), is_in_window);
      play(moves_within(is_in_window, {cell_of(first), cell_of(second), board_.blank()}, first,
                        second));
    }
    is_locked_[first] = is_locked_[second] = true;
  }

  /// Searches the places of two tiles and the blank, breadth first, until the tiles are at their
  /// targets.
  template <class IsInWindow>
  [[nodiscard]] Moves moves_within(IsInWindow is_in_window, std::array<int, 3> start, int first,
                                   int second) const {
    std::map<std::array<int, 3>, Moves> paths{{start, ""}};
    std::vector queue{start};
    for (std::size_t next = 0;; ++next) {
      const auto [a, b, blank] = queue.at(next);
      if (a == first && b == second) return paths[queue[next]];
      for (int move = 0; move < move_count; ++move) {
        const int cell = shape_.neighbour(blank, move);
        const std::array after{a == cell ? blank : a, b == cell ? blank : b, cell};
        if (is_in_window(cell) &&
            paths.emplace(after, paths[queue[next]] + move_letters[move]).second)
          queue.push_back(after);
      }
    }
  }

  void finish_corner(Shape corner) {
    std::vector<Tile> tiles;
    for (int cell = 0; cell < corner.cells(); ++cell) {
      const int tile = board_.tiles()[(cell / corner.cols * shape_.cols) + (cell % corner.cols)];
      tiles.push_back(static_cast<Tile>((tile / shape_.cols * corner.cols) + (tile % shape_.cols)));
    }
    SearchState state;
    search_by_conflicts(Board(corner, tiles), state, [](int, std::uint64_t) { return false; });
    play(state.moves.value_or(""));
  }

  Board board_;
  Shape shape_;
  std::vector<bool> is_locked_;
  Moves moves_;
};

}  // namespace

Moves solve_line_by_line(const Board& board, int blank_home) {
  // It aims at the goal with its blank slid to the corner, and then slides the blank back.
  Board goal = framed_goal(board.shape(), blank_home);
  assert(is_solvable(board, goal));
  if (board == goal) return "";
  const Moves to_corner = moves_to_corner(board.shape(), blank_home);
  for (const char move : to_corner) goal.play(move);
  return LineSolver(Frame(goal).enter(board)).run(taken_back(to_corner));
}

}  // namespace puzzlebench::sliding::detail
