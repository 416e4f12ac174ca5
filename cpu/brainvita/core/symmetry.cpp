#include "cpu/brainvita/core/symmetry.hpp"

#include <algorithm>
#include <optional>

namespace puzzlebench::brainvita {
namespace {

/// The lattice's smallest turn about the origin: a quarter or a sixth.
Point turned(Point point, Lattice lattice) {
  return {point.col, lattice == Lattice::square ? -point.row : point.col - point.row};
}

/// The symmetry that takes each cell to its point in `moved`, once those points are slid back
/// onto the board. Sliding keeps reading order, so the first point must land on the first cell.
std::optional<Symmetry> slid_onto(const Board& board, const std::vector<Point>& moved) {
  const Point slide = board.points().front() - std::ranges::min(moved, std::less{});
  Symmetry symmetry;
  for (int cell = 0; cell < board.size(); ++cell) {
    const auto target = board.cell_at(moved[cell] + slide);
    if (!target) return std::nullopt;
    symmetry.target[cell] = static_cast<std::uint8_t>(*target);
  }
  return symmetry;
}

}  // namespace

std::vector<Symmetry> symmetries_of(const Puzzle& puzzle) {
  const Board& board = puzzle.board;
  std::vector<Symmetry> found;
  const auto is_new_and_fixes_puzzle = [&](const Symmetry& symmetry) {
    return symmetry(puzzle.start) == puzzle.start &&
           symmetry(puzzle.finishes()) == puzzle.finishes() &&
           std::ranges::find(found, symmetry) == found.end();
  };

  std::vector<Point> moved = board.points();
  for (int side = 0; side < 2; ++side) {
    for (std::size_t turn = 0; turn < 2 * axes_of(board.lattice()).size(); ++turn) {
      const auto symmetry = slid_onto(board, moved);
      if (symmetry && is_new_and_fixes_puzzle(*symmetry)) found.push_back(*symmetry);
      for (Point& point : moved) point = turned(point, board.lattice());
    }
    for (Point& point : moved) point = {point.col, point.row};  // A reflection of both lattices.
  }
  return found;
}

detail::Geometry detail::geometry_of(const Board& board, const std::vector<Symmetry>& symmetries) {
  Geometry geometry{board.size(), {}, {}};
  for (const Jump& jump : board.jumps()) {
    if (jump.from < jump.to) geometry.lines.push_back({jump.over, bit(jump.from) | bit(jump.to)});
  }
  for (const Symmetry& symmetry : symmetries) geometry.symmetries.push_back(symmetry.target);
  return geometry;
}

}  // namespace puzzlebench::brainvita
