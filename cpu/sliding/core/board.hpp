#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/common/names.hpp"

namespace puzzlebench::sliding {

inline constexpr int max_cells = 1024;

/// The blank is 0.
using Tile = std::uint16_t;

/// The directions in which the blank moves, each one of `move_letters`.
using Moves = std::string;

/// A move's number is its place here, and XOR 1 is the move that takes it back.
inline constexpr std::string_view move_letters = "UDLR";
inline constexpr int move_count = 4;

/// The tiles end in reading order, or else wind clockwise from the top left with the blank last.
enum class Goal : std::uint8_t { blank_last, blank_first, spiral };

inline constexpr Names<Goal, 3> goal_names{"goal", {"blank-last", "blank-first", "spiral"}};

/// Cells are numbered in reading order.
struct Shape {
  int rows = 1;
  int cols = 1;

  [[nodiscard]] int cells() const { return rows * cols; }
  /// The cell that a move leads to, or -1 if it leaves the board.
  [[nodiscard]] int neighbour(int cell, int move) const {
    if (move == 0) return cell >= cols ? cell - cols : -1;
    if (move == 1) return cell + cols < cells() ? cell + cols : -1;
    if (move == 2) return cell % cols > 0 ? cell - 1 : -1;
    return cell % cols < cols - 1 ? cell + 1 : -1;
  }
  [[nodiscard]] int distance(int a, int b) const;
  [[nodiscard]] std::string name() const;
  friend auto operator<=>(Shape, Shape) = default;
};

/// Throws InputError unless both are at least 1 and there are at most `max_cells` cells.
[[nodiscard]] Shape make_shape(std::int64_t rows, std::int64_t cols);
/// `4x5`, or `4` for a square.
[[nodiscard]] Shape parse_shape(std::string_view text);

class Board {
 public:
  /// Throws InputError unless `tiles` holds each number below the cell count once.
  Board(Shape shape, std::vector<Tile> tiles);
  [[nodiscard]] static Board solved(Shape shape, Goal goal);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] int blank() const { return blank_; }

  /// Moves the blank, or returns false if that is no move or would leave the board.
  bool play(char letter);

  /// The same puzzle with the blank first in place of last: the board turned half round, with its
  /// tiles renumbered. Its solutions are this one's, `turned`.
  [[nodiscard]] Board turned() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  Shape shape_;
  std::vector<Tile> tiles_;
  int blank_ = 0;
};

/// Each move in the opposite direction, which is also the way that its tile slides.
[[nodiscard]] Moves turned(Moves moves);
/// The moves that undo these.
[[nodiscard]] inline Moves taken_back(const Moves& moves) {
  return turned({moves.rbegin(), moves.rend()});
}

/// It takes no search.
[[nodiscard]] bool is_solvable(const Board& board, Goal goal);
[[nodiscard]] bool is_solvable(const Board& board, const Board& goal);

/// The steps that the tiles would take to the goal if none stood in another's way.
[[nodiscard]] int manhattan_distance(const Board& board, const Board& goal);

/// A line for each row, with a space between tiles.
[[nodiscard]] std::string write_rows(const Board& board);
/// The same under a line that gives `N`, or `ROWS COLS`.
[[nodiscard]] std::string write_board(const Board& board);

}  // namespace puzzlebench::sliding
