#include "cpu/holmes/endgame.hpp"

#include <algorithm>

namespace puzzlebench::holmes::detail {
namespace {

/// A member to play, and what that does to its side.
struct Choice {
  int member;
  RunTotals after;
  unsigned threats;  ///< A bit for each that it is in.
  bool has_free_neighbour;
};

using Choices =
    boost::container::static_vector<Choice, 4 * decltype(SideView::runs)::static_capacity>;

RunTotals totals_after(RunTotals totals, Run run, int member) {
  totals.add(run.length(), -1);
  totals.add(member - run.first, 1);
  totals.add(run.last - member, 1);
  return totals;
}

/// A threat's member is at an end of its run. Within a run, the second member leaves the fewest
/// pairs, and the third may leave no long run.
Choices choices_on(const View& view, const SideView& side, std::int32_t Move::* member_of) {
  Choices choices;
  for (const Run run : side.runs) {
    for (int member = run.first; member <= run.last; ++member) {
      if (member == run.first + 3) member = run.last;
      unsigned threats = 0;
      for (std::size_t i = 0; i < view.threats.size(); ++i)
        threats |= (view.threats[i].*member_of == member ? 1U : 0U) << i;
      choices.push_back(
          {member, totals_after(side.totals, run, member), threats, run.length() > 1});
    }
  }
  return choices;
}

/// Plays `member`, and returns its free neighbours.
boost::container::static_vector<int, 2> take(SideView& side, int member) {
  const auto holds_it = [&](Run run) { return run.first <= member && member <= run.last; };
  const Run run = *std::ranges::find_if(side.runs, holds_it);
  side.runs.erase(std::ranges::remove_if(side.runs, holds_it).begin(), side.runs.end());
  side.totals = totals_after(side.totals, run, member);
  boost::container::static_vector<int, 2> neighbours;
  if (member > run.first) {
    side.runs.push_back({run.first, member - 1});
    neighbours.push_back(member - 1);
  }
  if (member < run.last) {
    side.runs.push_back({member + 1, run.last});
    neighbours.push_back(member + 1);
  }
  return neighbours;
}

}  // namespace

std::optional<Move> sherlocks_win(const View& view) {
  const unsigned all_threats = (1U << view.threats.size()) - 1;
  const Choices tiles = choices_on(view, view.tiles, &Move::tile);
  for (const Choice& cell : choices_on(view, view.cells, &Move::cell)) {
    for (const Choice& tile : tiles) {
      // He must block every threat without playing one, and make no new one.
      if ((cell.threats ^ tile.threats) == all_threats &&
          !(cell.has_free_neighbour && tile.has_free_neighbour) &&
          !enola_wins_unthreatened(cell.after, tile.after, view.moves_left - 1))
        return Move{cell.member, tile.member};
    }
  }
  return std::nullopt;
}

std::optional<Move> enolas_win(const View& view) {
  if (!view.threats.empty()) return view.threats.front();
  const Choices tiles = choices_on(view, view.tiles, &Move::tile);
  for (const Choice& cell : choices_on(view, view.cells, &Move::cell)) {
    for (const Choice& tile : tiles) {
      View after = view;
      --after.moves_left;
      const auto next_tiles = take(after.tiles, tile.member);
      for (const int next_cell : take(after.cells, cell.member)) {
        for (const int next_tile : next_tiles) after.threats.push_back({next_cell, next_tile});
      }
      if (after.moves_left > 0 && !sherlocks_win(after)) return Move{cell.member, tile.member};
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench::holmes::detail
