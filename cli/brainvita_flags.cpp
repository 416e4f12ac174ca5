#include "cli/brainvita_flags.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/output.hpp"
#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/store.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

/// A drawing on standard input, if there is one. The board has a default, so a terminal is not
/// read, and nor is a pipe that a calling program has merely left open.
std::optional<TextFile> piped_drawing() {
  struct stat input{};
  if (fstat(STDIN_FILENO, &input) != 0 || S_ISCHR(input.st_mode)) return std::nullopt;
  constexpr int patience_ms = 1000;
  pollfd waiting{STDIN_FILENO, POLLIN, 0};
  if (poll(&waiting, 1, patience_ms) == 0) {
    tell(
        "nothing came on standard input, so the board is the default one; give - to wait for a "
        "drawing");
    return std::nullopt;
  }
  TextFile file = TextFile::read("-", brainvita::max_drawing_bytes);
  if (!file.text().empty()) return file;
  if (S_ISFIFO(input.st_mode)) tell("standard input was empty, so the board is the default one");
  return std::nullopt;
}

}  // namespace

void BoardFlags::add_to(const Command& command) {
  command.option("FILE", "", file, "A drawing (o peg, . hole), or - for standard input");
  command.option("--board", "NAME", setup.board,
                 join(brainvita::board_names()) + " (default: english)");
  command.option("--lattice", "NAME", setup.lattice,
                 "square (default), or triangular with left-aligned rows");
  command.option("--finish", "any|ROW,COL", setup.finish,
                 "Where the last peg must end (default: any)");
}

void BoardFlags::add_holes_to(const Command& command) {
  command.option("--hole", "ROW,COL", setup.holes, "Start with this cell empty; counted from 0");
}

brainvita::Puzzle BoardFlags::puzzle(bool may_be_piped) const {
  brainvita::Setup whole = setup;
  if (file) {
    whole.drawing = TextFile::read(*file, brainvita::max_drawing_bytes);
  } else if (may_be_piped && !setup.board) {
    whole.drawing = piped_drawing();
  }
  return make_puzzle(whole);
}

brainvita::Puzzle BoardFlags::puzzle_beside(const Word& store) const {
  const auto stored = store ? brainvita::store_status(*store).puzzle : std::nullopt;
  if (!stored) return puzzle(/*may_be_piped=*/true);
  brainvita::Setup whole = setup;
  if (file) whole.drawing = TextFile::read(*file, brainvita::max_drawing_bytes);
  if (!file && !setup.board) whole.drawing = piped_drawing();
  if (!whole.drawing && !setup.board) {
    if (setup.holes.empty() && !setup.finish) return *stored;
    whole.drawing = TextFile(
        "the store",
        draw(stored->board, setup.holes.empty() ? stored->start : stored->board.all_cells()));
  }
  if (whole.drawing && !setup.lattice)
    whole.lattice = brainvita::lattice_names[stored->board.lattice()];
  brainvita::Puzzle given = make_puzzle(whole);
  if (!setup.finish && given.board == stored->board) given.finish = stored->finish;
  return given;
}

std::optional<int> parse_cell_count(const Word& word, std::string_view flag, int least) {
  if (!word) return std::nullopt;
  return static_cast<int>(parse_count(*word, flag, least, brainvita::max_cells));
}

}  // namespace puzzlebench::cli
