// The plain analysis, which the linear one is checked against. It decides afresh who wins after
// every move. A move is a mistake if its player was winning before it, and is losing after it.
#include "cpu/holmes/reference.hpp"

#include <algorithm>
#include <vector>

#include "cpu/holmes/endgame.hpp"
#include "cpu/holmes/mistakes.hpp"

namespace puzzlebench::holmes::detail {
namespace {

/// For each member, the one of the other side that it was played with, or 0. Members 0 and N + 1
/// have -1.
using Partners = std::vector<int>;

struct PlainSide {
  struct FreeMember {
    int member;
    bool has_free_neighbour;
    RunTotals without_it;
  };

  explicit PlainSide(const Partners& partners) {
    std::vector<Run> runs;
    for (int member = 1; member + 1 < std::ssize(partners); ++member) {
      if (partners[member] != 0) continue;
      if (partners[member - 1] != 0) runs.push_back({member, member});
      runs.back().last = member;
    }
    for (const Run run : runs) totals.add(run.length(), 1);
    for (const Run run : runs) {
      for (int member = run.first; member <= run.last; ++member) {
        RunTotals rest = totals;
        rest.add(run.length(), -1);
        rest.add(member - run.first, 1);
        rest.add(run.last - member, 1);
        free.push_back({member, run.length() > 1, rest});
      }
    }
  }

  RunTotals totals;
  std::vector<FreeMember> free;
};

class PlainPosition {
 public:
  explicit PlainPosition(int size) : size_(size), tile_in_(size + 2), cell_of_(size + 2) {
    tile_in_.front() = tile_in_.back() = cell_of_.front() = cell_of_.back() = -1;
  }

  void play(Move move) {
    for (const int neighbour : {tile_in_[move.cell - 1], tile_in_[move.cell + 1]})
      is_won_ = is_won_ || (neighbour > 0 && std::abs(neighbour - move.tile) == 1);
    tile_in_[move.cell] = move.tile;
    cell_of_[move.tile] = move.cell;
    played_.push_back(move);
  }

  [[nodiscard]] bool enola_wins(const Control& control) const {
    const int moves_left = size_ - static_cast<int>(played_.size());
    if (is_won_ || moves_left == 0) return is_won_;
    const bool is_her_turn = played_.size() % 2 == 0;
    const std::vector<Move> threats = some_threats();
    if (threats.size() > (is_her_turn ? 0 : most_blockable)) return true;
    const PlainSide cells(tile_in_);
    const PlainSide tiles(cell_of_);
    if (is_her_turn) return enola_wins_unthreatened(cells.totals, tiles.totals, moves_left);

    for (const auto& cell : cells.free) {
      control.check_time();
      for (const auto& tile : tiles.free) {
        const auto is_blocked = [&](Move threat) {
          return (threat.cell == cell.member) != (threat.tile == tile.member);
        };
        if (!(cell.has_free_neighbour && tile.has_free_neighbour) &&
            std::ranges::all_of(threats, is_blocked) &&
            !enola_wins_unthreatened(cell.without_it, tile.without_it, moves_left - 1))
          return false;
      }
    }
    return true;
  }

 private:
  /// All of them, unless they are too many to block.
  [[nodiscard]] std::vector<Move> some_threats() const {
    std::vector<Move> threats;
    for (const Move move : played_) {
      for (const int cell : {move.cell - 1, move.cell + 1}) {
        for (const int tile : {move.tile - 1, move.tile + 1}) {
          if (tile_in_[cell] == 0 && cell_of_[tile] == 0 &&
              std::ranges::count(threats, Move{cell, tile}) == 0)
            threats.push_back({cell, tile});
        }
      }
      if (threats.size() > most_blockable) break;
    }
    return threats;
  }

  int size_;
  Partners tile_in_;
  Partners cell_of_;
  std::vector<Move> played_;
  bool is_won_ = false;
};

}  // namespace

Analysis analyse_plainly(const Game& game, const Control& control) {
  PlainPosition position(game.size);
  std::vector<std::uint8_t> enola_wins;
  for (std::size_t played = 0; played <= game.moves.size(); ++played) {
    control.check_time();
    if (played > 0) position.play(game.moves[played - 1]);
    enola_wins.push_back(position.enola_wins(control) ? 1 : 0);
  }
  return analysis_of(enola_wins);
}

}  // namespace puzzlebench::holmes::detail
