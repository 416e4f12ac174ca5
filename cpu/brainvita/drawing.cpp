#include "cpu/brainvita/drawing.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/words.hpp"

namespace puzzlebench::brainvita {
namespace {

constexpr std::string_view cell_marks = "oO.";

bool is_cell(char mark) { return cell_marks.find(mark) != std::string_view::npos; }

/// A title is made of words. A row with a mistyped cell, or drawn with `x`, must not pass for one.
bool is_title(std::string_view line) {
  std::set<char> letters;
  std::ptrdiff_t letter_count = 0;
  for (const char mark : to_lower(line)) {
    if (mark < 'a' || mark > 'z' || is_cell(mark)) continue;
    letters.insert(mark);
    ++letter_count;
  }
  return letters.size() >= 3 && letter_count > std::ranges::count_if(line, is_cell);
}

/// Removes the tabs and spaces with which every line starts.
void remove_indentation(std::vector<Line>& lines) {
  std::string_view shared =
      lines.front().text.substr(0, lines.front().text.find_first_not_of(" \t"));
  for (const Line& line : lines) {
    while (!line.text.starts_with(shared)) shared.remove_suffix(1);
  }
  for (Line& line : lines) line.text.remove_prefix(shared.size());
}

/// A row that was saved from a spreadsheet, with a field for each column.
std::string row_from_fields(const TextFile& file, const Line& line) {
  std::string row;
  for (const std::string_view field : split_fields(line.text)) {
    if (field.size() > 1) {
      throw file.error(line.number,
                       fmt::format("the drawing has tabs, commas or semicolons, so each field must "
                                   "be one cell, but one is {}; indent with spaces",
                                   quote(field)));
    }
    row += field.empty() ? ' ' : field.front();
  }
  return row;
}

/// A row with a character for each column. Word processors indent with no-break spaces.
std::string row_from_characters(std::string_view text) {
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
    text = text.substr(1, text.size() - 2);
  }
  std::string row(text);
  constexpr std::string_view no_break_space = "\xc2\xa0";
  for (std::size_t at = 0; (at = row.find(no_break_space, at)) != std::string::npos;) {
    row.replace(at, no_break_space.size(), " ");
  }
  return row;
}

void check_marks(const TextFile& file, int line, std::string_view row) {
  const std::size_t unknown = row.find_first_not_of(std::string(cell_marks) + ' ');
  if (unknown == std::string_view::npos) return;
  const std::string_view rest = row.substr(unknown);
  throw file.error(
      line,
      fmt::format("unknown character {}; draw a peg as 'o', a hole as '.' and no cell as a space",
                  quote(rest.substr(0, std::max<std::size_t>(1, character_length(rest))))));
}

/// Some people draw a missing cell as `#`, and taking that for a comment would lose cells.
void check_comments(const TextFile& file) {
  int number = 0;
  for (const std::string_view line : split(file.text(), '\n')) {
    ++number;
    const std::string_view comment = line.substr(std::min(line.find('#'), line.size()));
    if (comment.find_first_of(cell_marks) == std::string_view::npos ||
        comment.find_first_not_of("#oO. \t,;") != std::string_view::npos)
      continue;
    throw file.error(number,
                     "cells follow a '#', which starts a comment; draw a missing cell as a space");
  }
}

/// Whether rows have several cells but never two side by side, as in `o o o`.
bool looks_spaced_out(const std::vector<Point>& points) {
  bool shares_a_row = false;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i] - points[i - 1] == Point{0, 1}) return false;
    shares_a_row = shares_a_row || points[i].row == points[i - 1].row;
  }
  return shares_a_row;
}

}  // namespace

Puzzle read_drawing(const TextFile& file, Lattice lattice) {
  check_comments(file);
  std::vector<Line> lines = file.content_lines();
  if (lines.size() > 1 && is_title(lines.front().text)) lines.erase(lines.begin());
  if (lines.empty()) throw file.error("there is no board here");
  remove_indentation(lines);
  const bool has_fields = std::ranges::any_of(lines, [](const Line& line) {
    return line.text.find_first_of(field_separators) != std::string_view::npos;
  });

  std::vector<Point> points;
  Cells pegs = 0;
  for (int row = 0; row < std::ssize(lines); ++row) {
    const Line& line = lines[row];
    const std::string marks =
        has_fields ? row_from_fields(file, line) : row_from_characters(line.text);
    check_marks(file, line.number, marks);
    for (int col = 0; col < std::ssize(marks); ++col) {
      if (marks[col] == ' ') continue;
      if (points.size() == max_cells) {
        throw file.error(line.number, fmt::format("the board has over {} cells", max_cells));
      }
      if (marks[col] != '.') pegs |= bit(static_cast<int>(points.size()));
      points.push_back({row, col});
    }
  }
  if (pegs == 0) throw file.error("the board has no peg; draw pegs as 'o'");
  if (!has_fields && looks_spaced_out(points)) {
    throw file.error(lines.front().number,
                     "every cell has spaces beside it, and a space means a missing cell; remove "
                     "the spaces between cells, and align a triangle's rows on the left");
  }
  const Point origin{0, std::ranges::min(points, {}, &Point::col).col};
  for (Point& point : points) point = point - origin;
  return {Board(lattice, points), pegs, std::nullopt};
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
