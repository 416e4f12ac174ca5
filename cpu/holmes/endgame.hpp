// Who wins a position in which no winning pair is placed, from a few of its free runs.
//
// Cells and tiles play the same part, so each is called a *side*. A *threat* is a free cell and a
// free tile that would win at once. The formula for Enola's turn is from the analysis of Google
// Code Jam 2020's "Adjacent and Consecutive", which does not prove it. The tests check all of this
// against minimax.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <boost/container/static_vector.hpp>

#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes::detail {

/// One move blocks at most four threats by its cell and four by its tile.
inline constexpr std::size_t most_blockable = 8;

/// Consecutive free members of a side, with a used one or the end on either hand.
struct Run {
  int first = 0;
  int last = 0;

  [[nodiscard]] int length() const { return last - first + 1; }
};

/// What a side's free runs add up to.
struct RunTotals {
  int pairs = 0;      ///< The sum of length / 2.
  int long_runs = 0;  ///< Of three or more.

  void add(int length, int times) {
    pairs += times * (length / 2);
    long_runs += length >= 3 ? times : 0;
  }
};

/// Runs of one kind differ only in their threats, so this many of length 1, 2 and more are enough.
/// That is one more than Sherlock needs, since Enola may be about to use one.
inline constexpr std::array<std::size_t, 3> runs_needed{6, 4, 2};

struct SideView {
  RunTotals totals;
  /// The run of each threat's member, and the others that are needed.
  boost::container::static_vector<Run, most_blockable + 16> runs;
};

struct View {
  int moves_left = 0;
  SideView cells;
  SideView tiles;
  boost::container::static_vector<Move, most_blockable> threats;
};

/// On her turn, when there is no threat.
[[nodiscard]] constexpr bool enola_wins_unthreatened(RunTotals cells, RunTotals tiles,
                                                     int moves_left) {
  if (cells.long_runs > 0 && tiles.long_runs > 0) return true;
  if (moves_left == 2) return cells.pairs == 1 && tiles.pairs == 1;
  return moves_left % 2 == 1 && 2 * (cells.pairs + tiles.pairs) > moves_left;
}

/// On his turn, a move that wins, if he has one.
[[nodiscard]] std::optional<Move> sherlocks_win(const View& view);

/// On her turn, a move that wins, if she has one.
[[nodiscard]] std::optional<Move> enolas_win(const View& view);

}  // namespace puzzlebench::holmes::detail
