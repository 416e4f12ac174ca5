#include "cpu/brainvita/setup.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cpu/brainvita/drawing.hpp"
#include "cpu/common/sections.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita {
namespace {

struct NamedBoard {
  std::string_view name;
  Lattice lattice;
  std::string_view rows;  ///< A drawing, with `/` between the rows.
};

constexpr auto named_boards = std::to_array<NamedBoard>({
    {"english", Lattice::square, "  ooo/  ooo/ooooooo/ooo.ooo/ooooooo/  ooo/  ooo"},
    {"french", Lattice::square, "  ooo/ ooooo/ooooooo/ooo.ooo/ooooooo/ ooooo/  ooo"},
    {"diamond41", Lattice::square,
     "    o/   ooo/  ooooo/ ooooooo/oooo.oooo/ ooooooo/  ooooo/   ooo/    o"},
    {"wiegleb", Lattice::square,
     "   ooo/   ooo/   ooo/ooooooooo/oooo.oooo/ooooooooo/   ooo/   ooo/   ooo"},
    {"triangle10", Lattice::triangular, "o/.o/ooo/oooo"},
    {"triangle15", Lattice::triangular, "./oo/ooo/oooo/ooooo"},
    {"triangle21", Lattice::triangular, "./oo/ooo/oooo/ooooo/oooooo"},
    {"triangle28", Lattice::triangular, "o/.o/ooo/oooo/ooooo/oooooo/ooooooo"},
});

int parse_cell(const Board& board, std::string_view text, std::string_view what) {
  const auto fields = split(text, ',');
  if (fields.size() != 2) {
    throw InputError(
        fmt::format("the {} must be ROW,COL, counted from 0, not {}", what, quote(text)));
  }
  const auto coordinate = [&](std::string_view field, std::string_view axis) {
    const std::string name = fmt::format("the {}'s {}", what, axis);
    return static_cast<int>(parse_count(field, name, 0, max_drawing_bytes));
  };
  const Point point{coordinate(fields[0], "row"), coordinate(fields[1], "column")};
  if (const auto cell = board.cell_at(point)) return *cell;
  throw InputError(
      fmt::format("the {} {},{} is off the board; rows and columns count from 0 at the top left",
                  what, point.row, point.col));
}

std::vector<Puzzle> chosen_boards(const Setup& setup) {
  if (setup.drawing) {
    if (setup.board) throw InputError("give a named board or a drawing, not both");
    return read_drawings(
        *setup.drawing,
        {setup.lattice ? std::optional(lattice_names.parse(*setup.lattice)) : std::nullopt,
         setup.symbols, !setup.holes.empty(), setup.warn});
  }
  const std::string name = setup.board.value_or("english");
  Puzzle puzzle = named_puzzle(name);
  const Lattice lattice =
      setup.lattice ? lattice_names.parse(*setup.lattice) : puzzle.board.lattice();
  if (lattice != puzzle.board.lattice()) {
    throw InputError(
        fmt::format("the board {} is not on the {} lattice", quote(name), lattice_names[lattice]));
  }
  if (!setup.holes.empty()) puzzle.start = puzzle.board.all_cells();
  return {puzzle};
}

}  // namespace

std::vector<std::string> board_names() {
  std::vector<std::string> names;
  names.reserve(named_boards.size());
  for (const NamedBoard& board : named_boards) names.emplace_back(board.name);
  return names;
}

Puzzle named_puzzle(std::string_view name) {
  const auto* board = std::ranges::find(named_boards, to_lower(trim(name)), &NamedBoard::name);
  if (board == named_boards.end()) {
    throw InputError(
        fmt::format("unknown board {}; choose from {}", quote(name), join(board_names())));
  }
  std::string rows(board->rows);
  std::ranges::replace(rows, '/', '\n');
  return read_drawing(TextFile(std::string(board->name), rows), board->lattice);
}

std::vector<Puzzle> make_puzzles(const Setup& setup) {
  std::vector<Puzzle> puzzles = chosen_boards(setup);
  for (Puzzle& puzzle : puzzles) {
    for (const std::string& hole : setup.holes)
      puzzle.start &= ~bit(parse_cell(puzzle.board, hole, "hole"));
    if (puzzle.start == 0) throw InputError("the holes leave the board with no peg");
    if (setup.finish && to_lower(trim(*setup.finish)) != "any")
      puzzle.finish = parse_cell(puzzle.board, *setup.finish, "finish");
  }
  return puzzles;
}

Puzzle make_puzzle(const Setup& setup) { return only_one(make_puzzles(setup)); }

Puzzle make_puzzle_beside(Setup setup, const Puzzle& stored) {
  if (!setup.drawing && !setup.board) {
    if (setup.holes.empty() && !setup.finish) return stored;
    setup.symbols.reset();
    setup.drawing =
        TextFile("the store",
                 draw(stored.board, setup.holes.empty() ? stored.start : stored.board.all_cells()));
  }
  if (setup.drawing && !setup.lattice) setup.lattice = lattice_names[stored.board.lattice()];
  Puzzle puzzle = make_puzzle(setup);
  if (!setup.finish && puzzle.board == stored.board) puzzle.finish = stored.finish;
  return puzzle;
}

}  // namespace puzzlebench::brainvita
