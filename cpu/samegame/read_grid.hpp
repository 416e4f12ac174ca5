// Turns the lines of one board into its cells. read_boards.cpp finds those lines in a file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "cpu/samegame/formats.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::samegame::detail {

struct Header {
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::int64_t colours = max_colours;
};

/// Nothing unless the line is three numbers.
[[nodiscard]] std::optional<Header> header_on(const Line& line);

/// A word has one, and a row of letters seldom does.
[[nodiscard]] bool has_vowel(std::string_view word);

/// With `is_all_rows`, brackets have shown that the first line is no header or title. Throws
/// InputError.
[[nodiscard]] Board read_grid(const TextFile& file, Lines lines, InputForm form, Rules rules,
                              bool is_all_rows);

/// Reads `5x5c3s2:2,1,2,...`, a game ID from Simon Tatham's Same Game. Throws InputError.
[[nodiscard]] Board board_of_id(const TextFile& file, int line, const TathamId& id,
                                std::optional<Rules> rules);

}  // namespace puzzlebench::samegame::detail
