#include <utility>

#include "cpu/samegame/fast/policy.hpp"

namespace puzzlebench::samegame::detail::fast {
namespace {

std::optional<Move> chosen_move(const Board& board, Colour saved,
                                const std::vector<std::uint8_t>& lifts) {
  std::optional<Move> chosen;
  std::pair<bool, int> best{false, -1};
  for (int col = 0; col < board.width(); ++col) {
    for (int level = static_cast<int>(board.columns()[col].size()) - 1; level >= 0; --level) {
      const Colour colour = board.at(col, level);
      if (colour != board.at(col, level - 1) && colour != board.at(col + 1, level)) continue;
      if (const std::pair merit{colour != saved, level + lifts[col]}; merit > best) {
        best = merit;
        chosen = board.move_at(col, level);
      }
      if (colour != saved) break;
    }
  }
  return chosen;
}

}  // namespace

std::optional<Game> play_plainly(const Board& start, const Policy& policy, const Control& control) {
  Board board = start;
  std::vector<std::uint8_t> lifts = policy.lifts;
  Game game;
  while (const auto move = chosen_move(board, policy.saved, lifts)) {
    if (control.should_stop()) return std::nullopt;
    game.moves.push_back(*move);
    game.score += board.play(*move, [&](int closed) {
      lifts.erase(lifts.begin() + closed);
      lifts.push_back(0);
    });
  }
  game.score += board.final_points();
  game.cells_left = board.cells_left();
  return game;
}

}  // namespace puzzlebench::samegame::detail::fast
