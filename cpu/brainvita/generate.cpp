#include "cpu/brainvita/generate.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::brainvita {
namespace {

/// One backward game soon gets stuck, so this many are played side by side.
constexpr std::size_t games_kept = 4096;

/// The edges between a hole and a peg along the board's lines. A position with few is compact,
/// and so is likelier to lead back to a full board.
int raggedness(const Board& board, Cells position) {
  return static_cast<int>(std::ranges::count_if(board.jumps(), [&](const Jump& jump) {
    return has_bit(position, jump.from) != has_bit(position, jump.over);
  }));
}

/// Some of the positions that come one jump before `positions`, in an order that `salt` decides.
std::vector<Cells> step_back(const Board& board, const std::vector<Cells>& positions,
                             std::uint64_t salt, bool prefer_compact) {
  std::vector<std::pair<std::uint64_t, Cells>> ranked;
  for (const Cells position : positions) {
    for (const Jump& jump : board.jumps()) {
      if (!jump.can_be_undone(position)) continue;
      const Cells earlier = position ^ jump.cells();
      const std::uint64_t penalty = prefer_compact ? raggedness(board, earlier) : 0;
      ranked.emplace_back((penalty << 32U) | (mix_bits(earlier ^ salt) >> 32U), earlier);
    }
  }
  std::ranges::sort(ranked);
  ranked.erase(std::ranges::unique(ranked).begin(), ranked.end());
  std::vector<Cells> kept(std::min(ranked.size(), games_kept));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = ranked[i].second;
  return kept;
}

/// A position with `pegs` pegs, or else the fullest one found.
Cells play_backwards(const Board& board, std::vector<Cells> positions, int pegs, Random& random,
                     bool prefer_compact) {
  while (popcount(positions[0]) < pegs) {
    std::vector<Cells> earlier = step_back(board, positions, random.next(), prefer_compact);
    if (earlier.empty()) break;
    positions = std::move(earlier);
  }
  return positions[random.below(positions.size())];
}

}  // namespace

Board random_board(Lattice lattice, int cells, std::uint64_t seed) {
  assert(cells >= 1 && cells <= max_cells);
  Random random(seed);
  const auto axes = axes_of(lattice);
  std::vector<Point> points{{0, 0}};
  while (std::ssize(points) < cells) {
    const Point from = points[random.below(points.size())];
    const Point axis = axes[random.below(axes.size())];
    const Point next = random.below(2) == 0 ? from + axis : from - axis;
    if (std::ranges::find(points, next) == points.end()) points.push_back(next);
  }
  const Point origin{std::ranges::min(points, {}, &Point::row).row,
                     std::ranges::min(points, {}, &Point::col).col};
  for (Point& point : points) point = point - origin;
  return {lattice, points};
}

Cells random_position_before(const Board& board, const std::vector<Cells>& goals,
                             std::optional<int> pegs, std::uint64_t seed) {
  assert(!goals.empty());
  Random random(seed, 1);
  const int wanted = pegs.value_or((board.size() + popcount(goals[0])) / 2);
  if (wanted < popcount(goals[0]))
    throw InputError(fmt::format("the finish has more pegs than the {} to place", wanted));
  Cells position = play_backwards(board, goals, wanted, random, /*prefer_compact=*/false);
  if (popcount(position) < wanted) {
    position = play_backwards(board, goals, wanted, random, /*prefer_compact=*/true);
  }
  if (pegs && popcount(position) < *pegs) {
    throw LimitError(
        fmt::format("found no solvable position with {} pegs on this board; the fullest had {}",
                    *pegs, popcount(position)));
  }
  return position;
}

}  // namespace puzzlebench::brainvita
