#include "cpu/brainvita/formats/drawing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <string_view>

#include <fmt/format.h>

#include "cpu/brainvita/formats/doubts.hpp"
#include "cpu/brainvita/formats/setup.hpp"
#include "cpu/brainvita/formats/symbols.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/text/grammar.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/setting.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::brainvita {
namespace {

using detail::is_cell;

/// This comment says that the boards of a file are meant just as they look.
constexpr std::string_view as_drawn = "# as drawn";

/// A mark, and where it is drawn.
struct Place {
  Point point;
  char mark;
  int line;
};

/// Whether rows have several places but never two side by side, as in `o o o`.
bool looks_spaced_out(const std::vector<Place>& places) {
  bool shares_a_row = false;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i].point - places[i - 1].point == Point{0, 1}) return false;
    shares_a_row = shares_a_row || places[i].point.row == places[i - 1].point.row;
  }
  return shares_a_row;
}

std::size_t indent_of(const Line& line) { return line.text.find_first_not_of(" \t\""); }

class DrawingReader final : Grammar {
 public:
  DrawingReader(const TextFile& text, const DrawingOptions& options)
      : Grammar(text),
        options_(options),
        symbols_(file, options.symbols, !options.gets_holes),
        lines_(symbols_.lines_of(file)) {}

  std::vector<Drawing> read_all() {
    read_sections(lines_);
    if (goal_title_ > 0 && drawings_.size() > 1)
      throw file.error(goal_title_,
                       "the board below could be a start or the finish; change the title of a "
                       "start, or move a finish to a file of its own and give --finish FILE");
    std::map<int, std::string> finishes = file.notes("goal", spells_a_finish);
    std::erase_if(finishes, [](const auto& note) { return !spells_a_finish(note.second); });
    finishes.merge(file.notes("finish", spells_a_finish));
    for (const auto& [line, finish] : finishes) {
      const auto below = std::ranges::upper_bound(drawings_, line, {}, &Drawing::line);
      if (!finish.empty()) (below != drawings_.end() ? *below : drawings_.back()).finish = finish;
    }
    return std::move(drawings_);
  }

 private:
  std::size_t read(const Section& section) override {
    const std::size_t before = drawings_.size();
    for (const Line& title : section.titles) {
      const std::string word =
          to_lower(trim(title.text).substr(0, trim(title.text).find_first_of(": ")));
      const bool has_value =
          without_label(title.text) != trim(title.text) && !without_label(title.text).empty();
      if (!has_value && std::ranges::count(std::array{"goal", "target", "finish", "end"}, word) > 0)
        goal_title_ = title.number;
    }
    if (!section.titles.empty() && symbols_.hole() == "-" &&
        trim(section.rows[0].text) == std::string(trim(section.titles.back().text).size(), '-'))
      throw file.error(section.rows[0].number,
                       "this could underline the title, or be a row of holes; remove the "
                       "underline, or start the title with #");
    for (Lines rest = section.rows; !rest.empty(); rest = rest.subspan(1)) {
      const auto id = id_on(rest[0]);
      drawings_.push_back(
          {id ? from_id(rest[0].number, *id) : from_rows(rest), rest[0].number, {}});
      if (!id) break;
    }
    return drawings_.size() - before;
  }

  [[nodiscard]] Word kind_of(std::string_view word, Lines paragraph) const override {
    // The letters of the columns.
    if (const std::string line = to_lower(join_words(paragraph[0].text));
        line.starts_with("abc") && word.size() == 1)
      return Word::name;
    return symbols_.kind_of(word);
  }

  [[nodiscard]] bool is_data(const Line& line) const override {
    return symbols_.draws(line.text) || tatham_id_in(line.text);
  }

  /// Where a dash is a hole, three of them part only rows that are boards by themselves.
  [[nodiscard]] bool is_row_of_dashes(Lines lines, std::size_t index) const override {
    if (!is_cell(symbols_.marks_of("-")[0])) return false;
    const auto is_row = [&](std::size_t i) {
      return i < lines.size() && symbols_.draws(lines[i].text);
    };
    if ((is_row(index - 1) && is_separator(lines[index - 1])) ||
        (is_row(index + 1) && is_separator(lines[index + 1])))
      return true;
    std::size_t first = index;
    std::size_t end = index + 1;
    while (is_row(first - 1) && !is_separator(lines[first - 1])) --first;
    while (is_row(end) && !is_separator(lines[end])) ++end;
    const Lines above = lines.subspan(first, index - first);
    const Lines below = lines.subspan(index + 1, end - index - 1);
    const Line& dashes = lines[index];
    const auto is_further_left = [&](const Line& line) {
      return indent_of(line) < indent_of(dashes);
    };
    if (std::ranges::any_of(lines.subspan(first, end - first), is_further_left)) return true;

    const auto width_of = [](const Line& line) { return join_words(line.text).size(); };
    const std::size_t over = above.empty() ? 0 : width_of(above.back());
    const std::size_t under = below.empty() ? 0 : width_of(below[0]);
    const bool fits = over == 3 || under == 3 || over == 2 || under == 2;
    if (above.empty() || below.empty()) {
      const bool is_inside = index > 0 && index + 1 < lines.size();
      if (fits || is_inside || std::ranges::count_if(lines, is_separator) > 1) return fits;
    } else if (!stands_alone(above) || !stands_alone(below)) {
      return true;
    } else if (!fits || below[0].number > above.back().number + 3) {
      return false;
    }
    throw file.error(dashes.number,
                     "--- could be three holes, or part two boards; draw the holes as . instead");
  }

  [[nodiscard]] Gap gap_between(Lines above, Lines below) const override {
    const auto is_board = [&](Lines rows) {
      return id_on(rows[0]) || (rows.size() > 1 && stands_alone(rows));
    };
    return is_board(above) && is_board(below) ? Gap::parts : Gap::unclear;
  }

  /// A number far above the count of lines is a row that is drawn in other symbols.
  [[nodiscard]] bool starts_with_count(Lines lines, std::int64_t count) const override {
    return !symbols_.draws(lines[0].text) && count < 2 * std::ssize(lines) &&
           (symbols_.draws(lines[1].text) || !is_digits(join_words(lines[1].text)));
  }

  [[nodiscard]] bool part_themselves(Lines rows) const override {
    return id_on(rows[0]).has_value();
  }

  /// Whether the rows have a peg, and a hole for it.
  [[nodiscard]] bool stands_alone(Lines rows) const {
    std::string marks;
    for (const Line& row : rows) marks += symbols_.marks_of(row.text);
    return marks.find(detail::peg_mark) != std::string::npos &&
           (options_.gets_holes || marks.find(detail::hole_mark) != std::string::npos);
  }

  /// With the symbols X and 0, a row such as 00X00 looks like the size that starts an ID.
  [[nodiscard]] std::optional<TathamId> id_on(const Line& line) const {
    return symbols_.draws(line.text) ? std::nullopt : tatham_id_in(line.text);
  }

  [[nodiscard]] std::optional<Lattice> lattice_at(int line) const {
    if (options_.lattice) return options_.lattice;
    return lattice_.at(line, "", [](std::string_view text) {
      const auto words = split_words(text);
      return lattice_names.parse(words.empty() ? "" : words[0]);
    });
  }

  /// A row that was saved from a spreadsheet, with a field for each column.
  [[nodiscard]] std::string row_from_fields(int line, std::string_view marks) const {
    std::string row;
    for (const std::string_view field : split_fields(marks)) {
      if (field.size() > 1) {
        throw file.error(line,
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
    bool is_matrix = false;  // Programs write -1 for no cell.
    for (const Line& line : lines) {
      symbols_.check(file, line);
      while (!line.text.starts_with(shared)) shared.remove_suffix(1);
      const auto words = split_words(line.text);
      is_matrix = is_matrix || (words.size() > 1 && std::ranges::count(words, "-1") > 0);
    }
    std::vector<std::string> rows;
    for (const Line& line : lines) {
      std::string& row =
          rows.emplace_back(is_matrix ? "" : symbols_.marks_of(line.text.substr(shared.size())));
      if (!is_matrix) continue;
      for (const std::string_view word : split_words(line.text))
        (row += word == "-1" ? std::string{detail::no_cell_mark} : symbols_.marks_of(word)) += ',';
    }
    return rows;
  }

  /// Takes the spaces from between cells. Returns whether the rows were set off by half a cell.
  bool close_up(std::vector<Place>& places) const {
    if (!looks_spaced_out(places)) return false;
    const Point first = places[0].point;
    int pitch = 0;
    for (const Place& place : places) pitch = std::gcd(pitch, place.point.col - first.col);
    for (Place& place : places) place.point.col = (place.point.col - first.col) / pitch;
    if (!looks_spaced_out(places)) return false;
    for (Place& place : places) {
      const int half_cells = place.point.col + place.point.row - first.row;
      if (half_cells % 2 != 0)
        throw file.error(place.line, "the cells have spaces between them, and do not line up");
      place.point.col = half_cells / 2;
    }
    return true;
  }

  [[nodiscard]] Puzzle from_places(std::vector<Place> places, int line, Lattice lattice) const {
    std::erase_if(places, [](const Place& place) { return !is_cell(place.mark); });
    if (places.size() > max_cells)
      throw file.error(places[max_cells].line,
                       fmt::format("the board has over {} cells", max_cells));
    std::vector<Point> points;
    Cells pegs = 0;
    for (const Place& place : places) {
      if (place.mark == detail::peg_mark) pegs |= bit(static_cast<int>(points.size()));
      points.push_back(place.point);
    }
    if (pegs == 0) throw file.error(line, "the board has no peg");
    const Point origin{points[0].row, std::ranges::min(points, {}, &Point::col).col};
    for (Point& point : points) point = point - origin;
    return {Board(lattice, points), pegs, std::nullopt};
  }

  /// A blank line after every row is common, but not where each row could be a board of its own
  /// size.
  void refuse_boards_of_one_row(Lines lines) const {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!stands_alone(lines.subspan(i, 1)) ||
          (i > 0 && lines[i].number == lines[i - 1].number + 1))
        return;
    }
    const auto is_as_first = [&](const Line& line) {
      return line.text.size() == lines[0].text.size();
    };
    if (!std::ranges::all_of(lines, is_as_first) &&
        std::ranges::all_of(
            lines, [&](const Line& line) { return indent_of(line) == indent_of(lines[0]); }))
      throw file.error(lines[1].number - 1,
                       "these could be boards of one row each, or the rows of one; put a line --- "
                       "between them, or nothing");
  }

  [[nodiscard]] Puzzle from_rows(Lines lines) const {
    const std::vector<std::string> rows = marks_on(lines);
    refuse_boards_of_one_row(lines);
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
    const std::optional<Lattice> named = lattice_at(lines.back().number);
    const bool is_set_off = (!has_fields || named == Lattice::triangular) && close_up(places);
    if (is_set_off && named == Lattice::square)
      throw file.error(lines[0].number,
                       "each row is set off by half a cell; give --lattice triangular");
    Puzzle puzzle = from_places(places, lines[0].number,
                                is_set_off ? Lattice::triangular : named.value_or(Lattice::square));
    if (options_.is_finish || is_as_drawn_) return puzzle;
    auto doubt =
        is_set_off ? std::nullopt : detail::doubt_about_lattice(puzzle.board, named.has_value());
    if (!doubt && !options_.symbols) doubt = detail::doubt_about_symbols(puzzle, symbols_.hole());
    if (doubt) throw file.error(lines[0].number, *doubt);
    return puzzle;
  }

  /// In Simon Tatham's Pegs, `P` is a peg, `H` a hole and `O` no cell.
  [[nodiscard]] Puzzle from_id(int line, const TathamId& id) const {
    const std::string cells = join_words(id.cells);
    id.check_cell_count(cells.size(), file, line);
    if (cells.find_first_not_of("pho") != std::string::npos)
      throw file.error(line, "a game ID needs a P, H or O for each place");
    const auto width = static_cast<int>(id.width);
    std::vector<Place> places;
    for (int i = 0; i < std::ssize(cells); ++i) {
      if (cells[i] == 'o') continue;
      places.push_back(
          {{i / width, i % width}, cells[i] == 'p' ? detail::peg_mark : detail::hole_mark, line});
    }
    return from_places(places, line, lattice_at(line).value_or(Lattice::square));
  }

  const DrawingOptions& options_;
  detail::Symbols symbols_;
  std::vector<Line> lines_;
  Setting lattice_{file, "lattice", lattice_names, lines_.empty() ? 0 : lines_.back().number};
  bool is_as_drawn_ = to_lower(file.text()).find(as_drawn) != std::string::npos;
  std::vector<Drawing> drawings_;
  int goal_title_ = 0;  ///< The line of a title such as `Goal:`.
};

}  // namespace

std::vector<Drawing> read_drawings(const TextFile& file, const DrawingOptions& options) {
  file.refuse_binary();
  std::vector<Drawing> drawings;
  const auto add = [&](const nlohmann::json& object, int line) {
    if (!object.contains("drawing")) throw InputError("the JSON has no key drawing");
    const TextFile text = file.part(line, object["drawing"].get<std::string>());
    drawings.push_back(only_one(DrawingReader(text, options).read_all()));
    if (object.contains("finish")) drawings.back().finish = object["finish"].get<std::string>();
  };
  return read_objects(file, add) ? drawings : DrawingReader(file, options).read_all();
}

Puzzle read_drawing(const TextFile& file, Lattice lattice) {
  return only_one(read_drawings(file, {lattice})).puzzle;
}

namespace {

/// `column_of` gives a point's place in its row, from any origin.
std::string lay_out(const Board& board, Cells position, const std::map<int, char>& marks,
                    int (*column_of)(Point)) {
  const std::vector<Point>& points = board.points();
  const int left = column_of(std::ranges::min(points, {}, column_of));
  std::vector<std::string> rows((points.back() - points.front()).row + 1);
  for (int cell = 0; cell < board.size(); ++cell) {
    std::string& row = rows[(points[cell] - points.front()).row];
    row.resize(column_of(points[cell]) - left, ' ');
    row += has_bit(position, cell) ? 'o' : '.';
    if (marks.contains(cell)) row.back() = marks.at(cell);
  }
  return join(rows, "\n") + '\n';
}

}  // namespace

std::string draw(const Board& board, Cells position) {
  return lay_out(board, position, {}, [](Point point) { return point.col; });
}

std::string picture_of(const Board& board, Cells position, const std::map<int, char>& marks) {
  if (board.lattice() == Lattice::square)
    return lay_out(board, position, marks, [](Point point) { return point.col; });
  return lay_out(board, position, marks, [](Point point) { return (2 * point.col) - point.row; });
}

std::string write_drawing(const Puzzle& puzzle) {
  const bool is_triangular = puzzle.board.lattice() == Lattice::triangular;
  const bool is_doubtful = detail::doubt_about_lattice(puzzle.board, is_triangular) ||
                           detail::doubt_about_symbols(puzzle, ".");
  return (is_doubtful ? std::string(as_drawn) + '\n' : "") +
         (is_triangular ? "# lattice: triangular\n" : "") + draw(puzzle.board, puzzle.start);
}

}  // namespace puzzlebench::brainvita
