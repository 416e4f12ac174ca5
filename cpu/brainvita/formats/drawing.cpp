#include "cpu/brainvita/formats/drawing.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "cpu/brainvita/formats/symbols.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/text/sections.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::brainvita {
namespace {

using detail::is_cell;

/// A mark, and where it is drawn.
struct Place {
  Point point;
  char mark;
  int line;
};

/// The lattice that each comment names, however it is spaced, by its line.
std::map<int, Lattice> lattices_noted_in(const TextFile& file) {
  std::map<int, Lattice> lattices;
  file.for_each_line([&](Line line) {
    const std::string text = to_lower(line.text);
    const std::size_t colon = text.find_first_of(":=");
    if (colon == std::string::npos || !join_words(text.substr(0, colon)).ends_with("#lattice"))
      return;
    const auto words = split_words(std::string_view(text).substr(colon + 1));
    try {
      lattices[line.number] = lattice_names.parse(words.empty() ? "" : words[0]);
    } catch (const InputError& error) {
      throw file.error(line.number, error.what());
    }
  });
  return lattices;
}

/// Whether rows have several places but never two side by side, as in `o o o`.
bool looks_spaced_out(const std::vector<Place>& places) {
  bool shares_a_row = false;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i].point - places[i - 1].point == Point{0, 1}) return false;
    shares_a_row = shares_a_row || places[i].point.row == places[i - 1].point.row;
  }
  return shares_a_row;
}

/// Whether the points are four or more unbroken rows, each one longer than the last or each one
/// shorter.
bool is_triangle(const std::vector<Point>& points) {
  const int side = points.back().row + 1;
  std::vector<int> lengths(side);
  for (const Point point : points) ++lengths[point.row];
  if (lengths[0] > 1) std::ranges::reverse(lengths);
  std::vector<int> growing(side);
  std::iota(growing.begin(), growing.end(), 1);
  return side >= 4 && lengths == growing;
}

/// Whether a board fills a rectangle only because holes pad its rows out to one length. The rest is
/// then nearly full of pegs, and is a triangle or symmetric about both axes.
bool holes_look_like_padding(const Puzzle& puzzle) {
  const Board& board = puzzle.board;
  const int rows = board.points().back().row + 1;
  const int cols = board.points().back().col + 1;
  if (board.size() != rows * cols) return false;
  std::vector<std::pair<int, int>> margins;  // Of each row, on the left and on the right.
  int padding = 0;
  bool is_symmetric = true;
  bool is_staircase = rows == cols;
  for (int row = 0; row < rows; ++row) {
    const Cells pegs = (puzzle.start >> (row * cols)) & low_bits(cols);
    if (pegs == 0) return false;
    const auto [left, right] =
        margins.emplace_back(lowest_bit(pegs), cols - static_cast<int>(std::bit_width(pegs)));
    padding += left + right;
    is_symmetric = is_symmetric && left == right;
    is_staircase = is_staircase && right == cols - 1 - row;
  }
  is_symmetric = is_symmetric && margins[0].first > 0 && margins[rows / 2].first == 0 &&
                 std::equal(margins.begin(), margins.end(), margins.rbegin());
  return padding >= 4 && puzzle.blanks_at_start() - padding <= 2 && (is_symmetric || is_staircase);
}

class DrawingReader {
 public:
  DrawingReader(const TextFile& file, const DrawingOptions& options)
      : file_(file),
        options_(options),
        symbols_(file, options.symbols, !options.gets_holes),
        noted_(options.lattice ? std::map<int, Lattice>() : lattices_noted_in(file)) {}

  [[nodiscard]] std::vector<Puzzle> read() const {
    const std::vector<Line> lines = symbols_.lines_of(file_);
    // Below a row of three, three dashes that mean cells are a row too.
    const auto parts_boards = [&](const Line& line) {
      const bool is_row = &line != lines.data() && line.text == batch_separator &&
                          is_cell(symbols_.marks_of("-")[0]) &&
                          std::prev(&line)->text.size() == line.text.size();
      return is_separator(line) && !is_row;
    };
    const auto is_title = [&](const Line& line, const Line&) { return is_title_line(line); };
    const auto is_count = [&](const Line& line, const Line& next) {
      // A number far above the count of lines is a row that is drawn in other symbols.
      return !is_drawn(line) && to_integer(join_words(line.text)) < 2 * std::ssize(lines) &&
             (is_drawn(next) || is_title_line(next) || id_on(next));
    };
    const auto read = [&](Lines section, const Warn& warn) {
      std::vector<Puzzle> puzzles;
      for (; !section.empty(); section = section.subspan(1)) {
        const auto id = id_on(section[0]);
        puzzles.push_back(id ? from_id(section[0].number, *id) : from_rows(section, warn));
        if (!id) break;
      }
      return puzzles;
    };
    const auto stands_alone = [&](Lines section, const Puzzle& puzzle) {
      return id_on(section[0]) ||
             (section.size() > 1 && (puzzle.blanks_at_start() > 0 || options_.gets_holes));
    };
    return read_batch<Puzzle>(
        file_, lines, {{is_title, is_count, parts_boards}, read, stands_alone}, options_.warn);
  }

 private:
  [[nodiscard]] bool is_drawn(const Line& line) const {
    return symbols_.marks_of(line.text).find(detail::unknown_mark) == std::string::npos;
  }

  /// With the symbols X and 0, a row such as 00X00 looks like the size that starts an ID.
  [[nodiscard]] std::optional<TathamId> id_on(const Line& line) const {
    return is_drawn(line) ? std::nullopt : tatham_id_in(line.text);
  }

  /// A title is made of words. A row with a mistyped cell, or drawn with `x`, must not pass for
  /// one.
  [[nodiscard]] bool is_title_line(const Line& line) const {
    const auto words = split_words(line.text);
    const auto is_a_cell = [&](std::string_view word) {
      return is_cell(symbols_.marks_of(word)[0]) && word.size() == 1;
    };
    if (id_on(line) || (is_faulty_row(words) && std::ranges::any_of(words, is_a_cell)))
      return false;
    std::set<char> letters;
    std::ptrdiff_t letter_count = 0;
    for (const char mark : to_lower(line.text)) {
      if (mark < 'a' || mark > 'z' || is_cell(symbols_.marks_of({&mark, 1})[0])) continue;
      letters.insert(mark);
      ++letter_count;
    }
    return letters.size() >= 3 &&
           letter_count > std::ranges::count_if(symbols_.marks_of(line.text), is_cell);
  }

  /// A comment holds for the boards below it. One that is below them all holds for all.
  [[nodiscard]] std::optional<Lattice> lattice_at(int line) const {
    if (options_.lattice || noted_.empty()) return options_.lattice;
    const auto below = noted_.upper_bound(line);
    if (below != noted_.begin()) return std::prev(below)->second;
    const bool is_last = below->first > symbols_.lines_of(file_).back().number;
    return is_last ? std::optional(noted_.rbegin()->second) : std::nullopt;
  }

  /// A row that was saved from a spreadsheet, with a field for each column.
  [[nodiscard]] std::string row_from_fields(int line, std::string_view marks) const {
    std::string row;
    for (const std::string_view field : split_fields(marks)) {
      if (field.size() > 1) {
        throw file_.error(line,
                          fmt::format("the drawing has tabs, commas or semicolons, so each field "
                                      "must be one cell, but one is {}; indent with spaces",
                                      quote(field)));
      }
      row += field.empty() ? ' ' : field.front();
    }
    return row;
  }

  /// A row of marks for each line, without the tabs and spaces with which every line starts.
  [[nodiscard]] std::vector<std::string> marks_on(Lines lines) const {
    std::string_view shared = lines[0].text.substr(0, lines[0].text.find_first_not_of(" \t"));
    for (const Line& line : lines) {
      symbols_.check(file_, line);
      while (!line.text.starts_with(shared)) shared.remove_suffix(1);
    }
    std::vector<std::string> rows;
    for (const Line& line : lines)
      rows.push_back(symbols_.marks_of(line.text.substr(shared.size())));
    return rows;
  }

  /// Takes the spaces from between cells. Rows that are set off by half a cell are triangular.
  void close_up(std::vector<Place>& places, bool has_fields, std::optional<Lattice> lattice) const {
    if (!looks_spaced_out(places) || (has_fields && lattice != Lattice::triangular)) return;
    const Point first = places[0].point;
    int pitch = 0;
    for (const Place& place : places) pitch = std::gcd(pitch, place.point.col - first.col);
    for (Place& place : places) place.point.col = (place.point.col - first.col) / pitch;
    if (!looks_spaced_out(places)) return;
    for (Place& place : places) {
      const int half_cells = place.point.col + place.point.row - first.row;
      if (half_cells % 2 != 0)
        throw file_.error(place.line, "the cells have spaces between them, and do not line up");
      place.point.col = half_cells / 2;
    }
    if (lattice != Lattice::triangular)
      throw file_.error(places[0].line,
                        "each row is set off by half a cell; give --lattice triangular");
  }

  [[nodiscard]] Puzzle from_places(std::vector<Place> places, int line, Lattice lattice) const {
    std::erase_if(places, [](const Place& place) { return !is_cell(place.mark); });
    if (places.size() > max_cells)
      throw file_.error(places[max_cells].line,
                        fmt::format("the board has over {} cells", max_cells));
    std::vector<Point> points;
    Cells pegs = 0;
    for (const Place& place : places) {
      if (place.mark == detail::peg_mark) pegs |= bit(static_cast<int>(points.size()));
      points.push_back(place.point);
    }
    if (pegs == 0) throw file_.error(line, "the board has no peg");
    const Point origin{points[0].row, std::ranges::min(points, {}, &Point::col).col};
    for (Point& point : points) point = point - origin;
    return {Board(lattice, points), pegs, std::nullopt};
  }

  [[nodiscard]] Puzzle from_rows(Lines lines, const Warn& warn) const {
    const std::vector<std::string> rows = marks_on(lines);
    const bool has_fields = join(rows, "").find_first_of(field_separators) != std::string::npos;
    std::vector<Place> places;
    for (int row = 0; row < std::ssize(rows); ++row) {
      const int line = lines[row].number;
      std::string marks = has_fields ? row_from_fields(line, rows[row]) : rows[row];
      std::erase(marks, '"');
      for (int col = 0; col < std::ssize(marks); ++col) {
        if (marks[col] != ' ') places.push_back({{row, col}, marks[col], line});
      }
    }
    const std::optional<Lattice> lattice = lattice_at(lines.back().number);
    close_up(places, has_fields, lattice);
    Puzzle puzzle = from_places(places, lines[0].number, lattice.value_or(Lattice::square));
    if (const auto doubt = doubt_about(puzzle, lattice))
      warn(file_.error(lines[0].number, *doubt).what());
    return puzzle;
  }

  [[nodiscard]] std::optional<std::string> doubt_about(const Puzzle& puzzle,
                                                       std::optional<Lattice> lattice) const {
    const Board& board = puzzle.board;
    if (is_triangle(board.points())) {
      if (!lattice)
        return "this triangle is read on the square lattice; give --lattice triangular, or "
               "--lattice square if that is meant";
      const auto side = static_cast<std::size_t>(board.points().back().row) + 1;
      if (lattice == Lattice::triangular && board.jumps().size() < 3 * (side - 1) * (side - 2))
        return "jumps run down and to the right, so these rows make no triangle; centre them, with "
               "a space between cells";
    }
    if (!options_.symbols && holes_look_like_padding(puzzle))
      return fmt::format(
          "{} is read as a hole; if it means no cell, give --symbols o_{} and draw "
          "holes as '_', or name them with --hole",
          quote(symbols_.hole()), symbols_.hole());
    return std::nullopt;
  }

  /// In Simon Tatham's Pegs, `P` is a peg, `H` a hole and `O` no cell.
  [[nodiscard]] Puzzle from_id(int line, const TathamId& id) const {
    const std::string cells = join_words(id.cells);
    id.check_cell_count(cells.size(), file_, line);
    if (cells.find_first_not_of("pho") != std::string::npos)
      throw file_.error(line, "a game ID needs a P, H or O for each place");
    const auto width = static_cast<int>(id.width);
    std::vector<Place> places;
    for (int i = 0; i < std::ssize(cells); ++i) {
      if (cells[i] == 'o') continue;
      places.push_back(
          {{i / width, i % width}, cells[i] == 'p' ? detail::peg_mark : detail::hole_mark, line});
    }
    return from_places(places, line, lattice_at(line).value_or(Lattice::square));
  }

  const TextFile& file_;
  const DrawingOptions& options_;
  detail::Symbols symbols_;
  std::map<int, Lattice> noted_;
};

}  // namespace

std::vector<Puzzle> read_drawings(const TextFile& file, const DrawingOptions& options) {
  refuse_other_formats(file);
  return DrawingReader(file, options).read();
}

Puzzle read_drawing(const TextFile& file, Lattice lattice) {
  return only_one(read_drawings(file, {lattice}));
}

std::string draw(const Board& board, Cells position) {
  const std::vector<Point>& points = board.points();
  const Point origin{points.front().row, std::ranges::min(points, {}, &Point::col).col};
  std::vector<std::string> rows((points.back() - origin).row + 1);
  for (int cell = 0; cell < board.size(); ++cell) {
    const Point point = points[cell] - origin;
    rows[point.row].resize(point.col, ' ');
    rows[point.row] += has_bit(position, cell) ? 'o' : '.';
  }
  const std::string note = board.lattice() == Lattice::triangular ? "# lattice: triangular\n" : "";
  return note + join(rows, "\n") + '\n';
}

}  // namespace puzzlebench::brainvita
