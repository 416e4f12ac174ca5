// A depth-first search that needs no table. Every tile must travel at least its Manhattan distance.
// Two tiles that are in their home row in the wrong order cannot pass each other within it, so one
// of them must leave and come back, which costs two more moves. The same holds for columns. A move
// changes one tile, so the estimate is updated and not recomputed.
#include "cpu/sliding/search/conflicts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/search/deepening.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// A board and its estimate, kept up to date move by move. Axis 0 counts rows and axis 1 columns.
class Position {
 public:
  Position(const Board& board, int blank_home)
      : shape_(board.shape()),
        cells_(shape_.cells()),
        conflicts_(shape_.rows + shape_.cols),
        blank_(board.blank()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      cells_[cell].at = {static_cast<Coordinate>(cell / shape_.cols),
                         static_cast<Coordinate>(cell % shape_.cols)};
      for (int move = 0; move < move_count; ++move)
        cells_[cell].neighbours[move] = static_cast<Coordinate>(shape_.neighbour(cell, move));
    }
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int home = home_of(board.tiles()[cell], blank_home);
      cells_[cell].home = cell == blank_ ? nowhere : cells_[home].at;
      if (cell != blank_) estimate_ += shape_.distance(cell, home);
    }
    for (int row = 0; row < shape_.rows; ++row) recount(0, row);
    for (int col = 0; col < shape_.cols; ++col) recount(1, col);
  }

  [[nodiscard]] int estimate() const { return estimate_; }

  /// Plays an opening, unless it turns back, leaves the board or passes the bound.
  bool follow(const Moves& opening, int bound) {
    for (const char letter : opening) {
      const auto move = static_cast<int>(move_letters.find(letter));
      if (move == back_ || cells_[blank_].neighbours[move] < 0) return false;
      play(move);
      back_ = move ^ 1;
      if (estimate_ > --bound) return false;
    }
    return true;
  }

  /// Adds the moves of a solution to `reversed`, last first. If there is none, nothing changes.
  bool search(int moves_left, Watch& watch, Moves& reversed) {
    if (estimate_ == 0) return true;
    if (!watch.count(1)) return false;
    const int back = back_;
    for (int move = 0; move < move_count; ++move) {
      const int cell = cells_[blank_].neighbours[move];
      // A tile that moves away from home costs two, unless it leaves a line that it was blocking.
      if (move == back || cell < 0 || (estimate_ == moves_left && is_surely_worse(move, cell)))
        continue;
      const Undo undo = play(move);
      back_ = move ^ 1;
      if (estimate_ < moves_left && search(moves_left - 1, watch, reversed)) {
        reversed += move_letters[move];
        return true;
      }
      take_back(undo);
    }
    back_ = back;
    return false;
  }

 private:
  using Coordinate = std::int16_t;
  using Point = std::array<Coordinate, 2>;
  static constexpr Point nowhere{-1, -1};

  struct Cell {
    Point at;
    Point home;  ///< Of the tile that is here.
    std::array<Coordinate, move_count> neighbours;
  };
  struct Undo {
    int blank;
    int estimate;
    int line;
    int conflicts;
  };

  [[nodiscard]] int line_of(int axis, int coordinate) const {
    return (axis * shape_.rows) + coordinate;
  }

  /// How much further from home the tile at `cell` would be in the blank's place.
  [[nodiscard]] int change_in_distance(int axis, int cell) const {
    const int home = cells_[cell].home[axis];
    return std::abs(cells_[blank_].at[axis] - home) - std::abs(cells_[cell].at[axis] - home);
  }

  [[nodiscard]] bool is_surely_worse(int move, int cell) const {
    const int axis = move / 2;
    const int home = cells_[cell].home[axis];
    return change_in_distance(axis, cell) > 0 &&
           (home != cells_[cell].at[axis] || conflicts_[line_of(axis, home)] == 0);
  }

  /// The tiles that are at home in a line, less the most of them that are in order, must leave it.
  void recount(int axis, int coordinate) {
    std::array<Coordinate, max_cells> least_ends;  // Of an ordered run of each length.
    int longest = 0;
    int at_home = 0;
    const int stride = axis == 0 ? 1 : shape_.cols;
    const int first = axis == 0 ? coordinate * shape_.cols : coordinate;
    for (int i = 0, count = axis == 0 ? shape_.cols : shape_.rows; i < count; ++i) {
      const Point home = cells_[first + (i * stride)].home;
      if (home[axis] != coordinate) continue;
      ++at_home;
      int length = longest;
      while (length > 0 && least_ends[length - 1] > home[1 - axis]) --length;
      least_ends[length] = home[1 - axis];
      longest = std::max(longest, length + 1);
    }
    int& conflicts = conflicts_[line_of(axis, coordinate)];
    estimate_ += 2 * (at_home - longest - conflicts);
    conflicts = at_home - longest;
  }

  Undo play(int move) {
    const int axis = move / 2;
    const int cell = cells_[blank_].neighbours[move];
    const int home = cells_[cell].home[axis];
    const Undo undo{blank_, estimate_, line_of(axis, home), conflicts_[line_of(axis, home)]};
    estimate_ += change_in_distance(axis, cell);
    cells_[blank_].home = std::exchange(cells_[cell].home, nowhere);
    if (home == cells_[blank_].at[axis] || (home == cells_[cell].at[axis] && undo.conflicts > 0))
      recount(axis, home);
    blank_ = cell;
    return undo;
  }

  void take_back(const Undo& undo) {
    cells_[blank_].home = std::exchange(cells_[undo.blank].home, nowhere);
    blank_ = undo.blank;
    estimate_ = undo.estimate;
    conflicts_[undo.line] = undo.conflicts;
  }

  Shape shape_;
  std::vector<Cell> cells_;
  std::vector<int> conflicts_;  ///< By row, and then by column.
  int blank_;
  int back_ = -1;
  int estimate_ = 0;
};

class ConflictSearcher final : public Searcher {
 public:
  ConflictSearcher(const Board& board, int blank_home) : start_(board, blank_home) {}

  [[nodiscard]] int estimate() const override { return start_.estimate(); }

  [[nodiscard]] bool admits(const Moves& opening, int bound) const override {
    return Position(start_).follow(opening, bound);
  }

  [[nodiscard]] std::optional<Moves> extend(const Moves& opening, int bound,
                                            Watch& watch) const override {
    Position position = start_;
    position.follow(opening, bound);
    Moves reversed;
    if (!position.search(bound - static_cast<int>(opening.size()), watch, reversed))
      return std::nullopt;
    return opening + Moves(reversed.rbegin(), reversed.rend());
  }

 private:
  Position start_;
};

}  // namespace

int estimate_by_conflicts(const Board& board, int blank_home) {
  return Position(board, blank_home).estimate();
}

void search_by_conflicts(const Board& board, SearchState& state, const ShouldStop& should_stop,
                         int blank_home) {
  deepen(ConflictSearcher(board, blank_home), state, should_stop);
}

}  // namespace puzzlebench::sliding::detail
