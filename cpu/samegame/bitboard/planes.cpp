#include "cpu/samegame/bitboard/planes.hpp"

#include <algorithm>
#include <array>

#include "kernels/samegame/position.hpp"

namespace puzzlebench::samegame::detail {

std::optional<Planes> to_planes(const Board& board) {
  for (int col = 0; col < board.width(); ++col) {
    if (std::ssize(board.columns()[col]) > (col < bitboard_side ? bitboard_side : 0))
      return std::nullopt;
  }
  std::array<int, max_colours + 1> codes{};
  int used = codes[commonest(board.colour_counts())] = 1;
  Planes planes{};
  for (int cell = 0; cell < bitboard_side * bitboard_side; ++cell) {
    const Colour colour = board.at(cell / bitboard_side, cell % bitboard_side);
    if (colour == 0) continue;
    if (codes[colour] == 0) codes[colour] = ++used;
    if (used > bitboard_colours) return std::nullopt;
    for (const int k : SetBits(codes[colour]))
      planes.plane[k] = planes.plane[k] | CellSet::single(cell);
  }
  return planes;
}

Goal goal_for(const Board& board, Objective objective) {
  const auto colours =
      std::ranges::count_if(board.colour_counts(), [](std::int64_t cells) { return cells > 0; });
  return {.rules = board.rules(),
          .wants_score = objective == Objective::score,
          .wants_clearing = objective == Objective::clear || clearing_bonus(board.rules()) > 0,
          .colours = std::max(2, static_cast<int>(colours))};
}

Guide guide_along(const Board& board, std::span<const Move> moves) {
  Guide guide;
  auto position = Position<CellSet>::of(to_planes(board).value_or(Planes{}));
  for (const Move move : moves) {
    guide.add(position.plain());
    const int cell = (move.col * bitboard_side) + (board.height() - 1 - move.row);
    position.remove(position.links().group_at(cell), board.rules());
  }
  return guide;
}

Game to_game(const Playout& playout, const Board& board) {
  Game game{{}, playout.score, playout.cells_left};
  for (const int cell : playout.cells)
    game.moves.push_back(board.move_at(cell / bitboard_side, cell % bitboard_side));
  return game;
}

}  // namespace puzzlebench::samegame::detail
