// Turns the text of boards into rows of numbers, whatever is drawn around and between the tiles.
// read_boards.hpp decides how the rows make boards.
#pragma once

#include <cstdint>
#include <vector>

#include "cpu/text/sections.hpp"

namespace puzzlebench::sliding::detail {

struct Row {
  int line = 0;
  std::vector<std::int64_t> numbers;  ///< The blank is 0.
  /// If brackets, slashes or a game ID make one board of this row and those after it, how many rows
  /// that board has. Otherwise it is 0.
  std::size_t board_rows = 0;

  [[nodiscard]] std::int64_t size() const { return std::ssize(numbers); }
};

/// Every row has a number. Throws InputError.
[[nodiscard]] std::vector<Row> rows_in(const TextFile& file, Lines lines);

/// Whether the line is only drawn between rows, as `+---+---+` is.
[[nodiscard]] bool is_rule(const Line& line);

/// Whether the line is words, and not tiles that have a label or start with a letter for the blank.
[[nodiscard]] bool is_board_title(const Line& line);

}  // namespace puzzlebench::sliding::detail
