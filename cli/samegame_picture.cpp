#include "cli/samegame_picture.hpp"

#include <array>
#include <string>

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace puzzlebench::cli {
namespace {

/// Light backgrounds from the 256-colour palette, on which black digits can be read.
constexpr std::array backgrounds{203, 114, 75, 221, 177, 80, 215, 250, 218, 149, 147, 180};

std::string picture_of(const samegame::Board& board, std::size_t digits) {
  const bool in_colour = output_takes_colour();
  std::string picture;
  for (int row = 0; row < board.height(); ++row) {
    for (int col = 0; col < board.width(); ++col) {
      const int colour = board.at(samegame::Move{row, col});
      const std::string cell =
          fmt::format(" {:>{}}", colour == 0 ? "." : std::to_string(colour), digits);
      picture += in_colour && colour != 0
                     ? fmt::format("\x1b[30;48;5;{}m{}\x1b[0m",
                                   backgrounds[(colour - 1) % backgrounds.size()], cell)
                     : cell;
    }
    picture += '\n';
  }
  return picture + '\n';
}

}  // namespace

void show_game(samegame::Board board, std::span<const samegame::Move> moves) {
  const samegame::ColourCounts counts = board.colour_counts();
  int highest = samegame::max_colours;
  while (highest > 1 && counts[highest] == 0) --highest;
  const std::size_t digits = std::to_string(highest).size();
  print(picture_of(board, digits));
  samegame::Score score = 0;
  for (const samegame::Move move : moves) {
    const samegame::Score points = board.play(move);
    score += points;
    print(fmt::format("{} {}  +{} = {}\n{}", move.row, move.col, points, score,
                      picture_of(board, digits)));
  }
  print(fmt::format("score {}, {} cells left\n", score + board.final_points(), board.cells_left()));
}

}  // namespace puzzlebench::cli
