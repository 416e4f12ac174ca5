// The moves of Same Game on bit planes, for any `Set` that has CellSet's operations. This file
// holds only templates, so that a SIMD source may compile it for its own instruction set.
#pragma once

#include "kernels/random.hpp"
#include "kernels/samegame/cell_set.hpp"
#include "kernels/samegame/rules.hpp"

namespace puzzlebench::samegame {

/// Which cells touch another of their colour.
template <class Set>
struct Links {
  Set upwards;     ///< Cells of the same colour as the one above.
  Set rightwards;  ///< Cells of the same colour as the one to the right.

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set in_groups() const {
    return upwards | upwards.up() | rightwards | rightwards.right();
  }

  /// The cells in groups that have no link down or to the left. Each group's first cell is one, and
  /// few groups have another.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set corners() const {
    return (upwards | rightwards) - upwards.up() - rightwards.right();
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set grown(Set cells) const {
    return cells | (cells & upwards).up() | (cells.down() & upwards) |
           (cells & rightwards).right() | (cells.left() & rightwards);
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set group_at(int cell) const {
    // Most groups are whole after two steps, and a step costs less than a mispredicted branch.
    for (Set group = grown(grown(Set::single(cell)));;) {
      const Set larger = grown(group);
      if ((larger ^ group).empty()) return group;
      group = grown(larger);
    }
  }
};

template <class Set>
struct Position {
  Set a;  ///< The bit planes, lowest first.
  Set b;
  Set c;

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static Position of(const Planes& planes) {
    return {Set{planes.plane[0]}, Set{planes.plane[1]}, Set{planes.plane[2]}};
  }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Planes plain() const {
    return {{a.plain(), b.plain(), c.plain()}};
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set occupied() const { return a | b | c; }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Set of_colour(int colour) const {
    Set cells = occupied();
    cells = (colour & 1) != 0 ? cells & a : cells - a;
    cells = (colour & 2) != 0 ? cells & b : cells - b;
    return (colour & 4) != 0 ? cells & c : cells - c;
  }

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Links<Set> links() const {
    return {occupied() - ((a ^ a.down()) | (b ^ b.down()) | (c ^ c.down())),
            occupied() - ((a ^ a.left()) | (b ^ b.left()) | (c ^ c.left()))};
  }

  /// Removes `group`, lets cells fall, and closes empty columns if the rules say so.
  PUZZLEBENCH_HOST_DEVICE void remove(Set group, Rules rules) {
    fall_into(group);
    for (fall_into(group); !group.empty();) fall_into(group);
    if (columns_close(rules)) close_columns();
  }

  /// Removes the lowest of `holes` in every column at once, and lets the cells above them fall.
  PUZZLEBENCH_HOST_DEVICE void fall_into(Set& holes) {
    const Set still = holes.under_lowest();
    a = (a & still) | (a.down() - still);
    b = (b & still) | (b.down() - still);
    c = (c & still) | (c.down() - still);
    holes = holes.down() - still;
  }

  /// Moves columns to the left until no empty one lies between them.
  PUZZLEBENCH_HOST_DEVICE void close_columns() {
    for (unsigned columns = occupied().columns(); (columns & (columns + 1)) != 0;) {
      const int gap = lowest_bit(~columns);
      const Set kept = Set::columns_before(gap);
      a = (a & kept) | (a.left() - kept);
      b = (b & kept) | (b.left() - kept);
      c = (c & kept) | (c.left() - kept);
      columns = (columns >> 1U) | ((1U << gap) - 1);
    }
  }

  /// The bonus or penalty, if the game ends here.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Score final_points(Rules rules) const {
    if (occupied().empty()) return clearing_bonus(rules);
    if (!has_penalties(rules)) return 0;
    Score points = 0;
    for (int colour = 1; colour <= bitboard_colours; ++colour)
      points -= penalty_for(rules, of_colour(colour).size());
    return points;
  }
};

/// Plays a random game to its end and returns its points. Each move is at a cell drawn evenly from
/// those in groups, but the colour `saved` is played only when no other can be. `on_move` hears of
/// each cell.
template <class Set, class OnMove>
PUZZLEBENCH_HOST_DEVICE Score roll_out(Position<Set>& position, Rules rules, int saved,
                                       Random& random, OnMove on_move) {
  for (Score score = 0;;) {
    const Links<Set> links = position.links();
    const Set playable = links.in_groups();
    Set choices = playable - position.of_colour(saved);
    if (choices.empty()) {
      if (playable.empty()) return score + position.final_points(rules);
      choices = playable;
    }
    const int cell = choices.member(static_cast<int>(random.below(choices.size())));
    const Set group = links.group_at(cell);
    score += points_for(rules, group.size());
    position.remove(group, rules);
    on_move(cell);
  }
}

}  // namespace puzzlebench::samegame
