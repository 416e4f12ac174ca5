#include "cpu/sliding/read_boards.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "cpu/sliding/tile_rows.hpp"
#include "cpu/text/sections.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::sliding {
namespace {

using detail::Row;
using Rows = std::span<const Row>;

std::optional<Shape> square_of(std::int64_t cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  const bool is_square = cells > 0 && cells <= max_cells && side * side == cells;
  return is_square ? std::optional(Shape{side, side}) : std::nullopt;
}

class BoardReader {
 public:
  BoardReader(const TextFile& file, std::optional<Shape> shape) : file_(file), shape_(shape) {}

  [[nodiscard]] std::vector<Board> read(Lines lines, const Warn& warn) const {
    const std::vector<Row> all = rows_of(lines);
    std::vector<Board> boards;
    for (Rows rest = all; !rest.empty();) {
      const auto loose = static_cast<std::size_t>(
          std::ranges::find_if(rest, [](const Row& row) { return row.board_rows > 0; }) -
          rest.begin());
      if (loose > 0) {
        std::ranges::move(from_loose_rows(rest.first(loose), warn), std::back_inserter(boards));
      } else {
        boards.push_back(whole_grid(rest.first(rest[0].board_rows)));
      }
      rest = rest.subspan(loose > 0 ? loose : rest[0].board_rows);
    }
    return boards;
  }

  [[nodiscard]] std::vector<Board> read_grids() const {
    return bare_grids(rows_of(file_.content_lines()));
  }

 private:
  [[nodiscard]] std::vector<Row> rows_of(Lines lines) const {
    std::vector<Row> rows = detail::rows_in(file_, lines);
    if (rows.empty()) throw file_.error("there is no board");
    return rows;
  }

  /// Reads rows that nothing but their numbers tells apart as boards.
  [[nodiscard]] std::vector<Board> from_loose_rows(Rows rows, const Warn& warn) const {
    if (has_header(rows)) return with_headers(rows);
    if (has_a_board_a_line(rows)) return one_a_line(rows);
    std::vector<Board> boards = bare_grids(rows);
    if (!shape_ && boards[0].shape().rows == 1 && rows[0].size() > 4) {
      warn(
          fmt::format("{}: {} tiles on a line make no square, so they are taken as one row; "
                      "--size ROWSxCOLS says otherwise",
                      file_.name(), rows[0].size()));
    }
    return boards;
  }

  [[nodiscard]] Shape shape_at(int line, std::int64_t rows, std::int64_t cols) const {
    try {
      const Shape shape = make_shape(rows, cols);
      if (!shape_ || shape == *shape_) return shape;
      throw InputError(
          fmt::format("the board is {}, but the size given is {}", shape.name(), shape_->name()));
    } catch (const InputError& error) {
      throw file_.error(line, error.what());
    }
  }

  /// `rows` hold as many numbers as the shape has cells.
  [[nodiscard]] Board board_of(Shape shape, Rows rows) const {
    std::vector<Tile> tiles;
    std::vector<int> counts(shape.cells());
    for (const Row& row : rows) {
      for (const std::int64_t tile : row.numbers) {
        if (tile >= 0 && tile < shape.cells()) ++counts[tile];
      }
    }
    const auto missing = std::ranges::find(counts, 0) - counts.begin();
    const auto name = [](std::int64_t tile) {
      return tile == 0 ? std::string("the blank (0 or _)") : fmt::format("tile {}", tile);
    };
    std::vector<bool> seen(shape.cells());
    for (const Row& row : rows) {
      for (const std::int64_t tile : row.numbers) {
        if (tile < 0 || tile >= shape.cells()) {
          throw file_.error(
              row.line,
              fmt::format("tile {} is out of range, since a {} board has 1 to {}; {} is missing",
                          tile, shape.name(), shape.cells() - 1, name(missing)));
        }
        if (seen[tile])
          throw file_.error(row.line, fmt::format("{} is repeated, and {} is missing", name(tile),
                                                  name(missing)));
        seen[tile] = true;
        tiles.push_back(static_cast<Tile>(tile));
      }
    }
    return {shape, tiles};
  }

  /// `rows` start with the board's. Any more are left alone.
  [[nodiscard]] Board grid_of(Shape shape, Rows rows, int line_before) const {
    const Rows own = rows.first(std::min<std::size_t>(shape.rows, rows.size()));
    for (const Row& row : own) {
      if (row.size() == shape.cols) continue;
      throw file_.error(row.line, fmt::format("the row has {} tiles, and a {} board needs {}",
                                              row.size(), shape.name(), shape.cols));
    }
    if (std::ssize(own) < shape.rows) {
      throw file_.error(
          own.empty() ? line_before : own.back().line,
          fmt::format("the board ends after {} of its {} rows", own.size(), shape.rows));
    }
    return board_of(shape, own);
  }

  /// A first line of one or two numbers may also be a row of a narrow grid. Such a grid has a tile
  /// too high for the board that the line would announce, or else too few rows for it.
  [[nodiscard]] bool has_header(Rows rows) const {
    const Row& first = rows[0];
    if (first.size() > 2) return false;
    if (rows.size() == 1) return std::ranges::count(first.numbers, 0) == 0;
    if (rows[1].size() != first.size()) return true;
    const std::int64_t height = first.numbers.front();
    if (shape_ && (height != shape_->rows || first.numbers.back() != shape_->cols)) return false;
    if (first.size() == 1 && height >= std::ssize(rows)) return true;
    if (first.numbers.back() != first.size() || height < 1 || height >= std::ssize(rows))
      return false;
    if (first.size() == 2 && height == 2) return true;  // No row has a tile twice.
    return std::ranges::all_of(rows, [&](const Row& row) {
      return row.numbers == first.numbers || row.size() != first.size() ||
             std::ranges::max(row.numbers) < height * first.size();
    });
  }

  [[nodiscard]] std::vector<Board> with_headers(Rows rows) const {
    std::vector<Board> boards;
    while (!rows.empty()) {
      const Row& header = rows[0];
      if (header.size() > 2)
        throw file_.error(header.line, "the board has more rows than its size line says");
      const Shape shape = shape_at(header.line, header.numbers.front(), header.numbers.back());
      rows = rows.subspan(1);
      const bool is_on_one_line = !rows.empty() && rows[0].size() == shape.cells();
      boards.push_back(is_on_one_line ? board_of(shape, rows.first(1))
                                      : grid_of(shape, rows, header.line));
      rows = rows.subspan(is_on_one_line ? 1 : shape.rows);
    }
    return boards;
  }

  /// A line that is a whole board has small numbers only. In a grid, at least half are larger.
  [[nodiscard]] bool has_a_board_a_line(Rows rows) const {
    const std::int64_t width = rows[0].size();
    if (width > max_cells + 1)
      throw file_.error(rows[0].line, fmt::format("a board has at most {} cells", max_cells));
    if (shape_) return width >= shape_->cells();
    std::int64_t small = 0;
    std::int64_t all = 0;
    for (const Row& row : rows) {
      small += std::count_if(row.numbers.begin() + 1, row.numbers.end(),
                             [&](std::int64_t tile) { return tile < row.size(); });
      all += row.size() - 1;
    }
    if (rows.size() > 1) return width >= 4 && 4 * small > 3 * all;
    std::vector<std::int64_t> sorted = rows[0].numbers;
    std::ranges::sort(sorted);
    const bool is_a_row = sorted[0] == 0 && sorted.back() == width - 1 &&
                          std::ranges::adjacent_find(sorted) == sorted.end();
    if (is_a_row && width > 2 && rows[0].numbers[0] == width - 1 && square_of(width - 1)) {
      throw file_.error(rows[0].line,
                        "this could be one row, or an index and a square board; give the size");
    }
    return square_of(width) || (!is_a_row && width > 3);
  }

  [[nodiscard]] InputError wrong_count(const Row& row, bool has_index) const {
    std::int64_t missing = 0;
    while (std::ranges::count(row.numbers, missing) > 0) ++missing;
    std::string cause =
        fmt::format("{} tiles{} make no {} board", row.size(), has_index ? " after the index" : "",
                    shape_ ? shape_->name() : "square");
    if (missing < row.size() || (shape_ && missing < shape_->cells()))
      cause += fmt::format(", and tile {} is missing", missing);
    return file_.error(row.line, cause + (shape_ ? "" : "; for a rectangle, give the size"));
  }

  [[nodiscard]] std::vector<Board> one_a_line(Rows rows) const {
    const auto fits = [&](std::int64_t cells) {
      if (!shape_) return square_of(cells);
      return cells == shape_->cells() ? shape_ : std::nullopt;
    };
    const bool has_index = !fits(rows[0].size()) && fits(rows[0].size() - 1);
    std::vector<Board> boards;
    for (Row row : rows) {
      if (has_index) row.numbers.erase(row.numbers.begin());
      const auto shape = fits(row.size());
      if (!shape) throw wrong_count(row, has_index);
      boards.push_back(board_of(*shape, {&row, 1}));
    }
    return boards;
  }

  /// Several grids in a row are told apart by their highest tile.
  [[nodiscard]] std::vector<Board> bare_grids(Rows rows) const {
    const std::int64_t width = rows[0].size();
    std::int64_t highest = 0;
    for (const Row& row : rows) highest = std::max(highest, std::ranges::max(row.numbers));
    const std::int64_t by_highest = (std::min<std::int64_t>(highest, max_cells) / width) + 1;
    const bool are_several = highest % width == width - 1 && std::ssize(rows) % by_highest == 0;
    const Shape shape =
        shape_ ? *shape_
               : shape_at(rows[0].line, are_several ? by_highest : std::ssize(rows), width);
    std::vector<Board> boards;
    for (; !rows.empty(); rows = rows.subspan(shape.rows))
      boards.push_back(grid_of(shape, rows, 0));
    return boards;
  }

  [[nodiscard]] Board whole_grid(Rows rows) const {
    return grid_of(shape_at(rows[0].line, std::ssize(rows), rows[0].size()), rows, rows[0].line);
  }

  const TextFile& file_;
  std::optional<Shape> shape_;
};

}  // namespace

std::vector<Board> read_boards(const TextFile& file, std::optional<Shape> shape,
                               const std::function<void(std::string_view)>& warn) {
  const auto is_title = [](const Line& line, const Line& /*next*/) {
    return detail::is_board_title(line);
  };
  const auto read_with = [&](bool has_count, bool rules_part_boards) {
    std::vector<Line> lines = example_inputs(file.content_lines());
    std::erase_if(lines, [&](const Line& line) {
      return detail::is_rule(line) && !(rules_part_boards && is_separator(line));
    });
    const auto is_count = [&](const Line& line, const Line& /*next*/) {
      return has_count && to_integer(join_words(line.text)) < std::ssize(lines);
    };
    const auto read = [&](Lines section, const Warn& note) {
      return BoardReader(file, shape).read(section, note);
    };
    // Rows that make a board with their neighbours are no board of their own.
    const auto stands_alone = [](Lines /*lines*/, const Board& /*board*/) { return false; };
    return read_batch<Board>(file, lines, {{is_title, is_count}, read, stands_alone}, warn);
  };
  refuse_binary(file);
  // A first number is far more often a size than a count, and `---` may be drawn between rows.
  const auto read_uncounted = [&] {
    return either_reading([&] { return read_with(false, false); },
                          [&] { return read_with(false, true); });
  };
  return either_reading(read_uncounted, [&] { return read_with(true, false); });
}

std::vector<Board> read_grids(const TextFile& file, Shape shape) {
  return BoardReader(file, shape).read_grids();
}

}  // namespace puzzlebench::sliding
