// Same Game's boards and answers as text.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cpu/common/text_file.hpp"
#include "cpu/samegame/board.hpp"

namespace puzzlebench::samegame {

/// The largest board fits with room to spare, and so does its longest game.
inline constexpr std::size_t max_file_bytes = std::size_t{160} << 20U;

enum class InputForm : std::uint8_t {
  automatic,
  header,     ///< `H W C` and a grid.
  grid,       ///< A grid alone.
  codingame,  ///< A grid alone, with colours from 0 and -1 for empty.
};

inline constexpr Names<InputForm, 4> input_form_names{"input form",
                                                      {"auto", "header", "grid", "codingame"}};

/// Reads a board, under `rules` or else those that its form implies. `warn` hears if a first
/// line that was taken for a header could be a row too. Throws InputError.
[[nodiscard]] Board read_board(const TextFile& file, InputForm form = InputForm::automatic,
                               std::optional<Rules> rules = std::nullopt,
                               const std::function<void(std::string_view)>& warn = {});

struct Size {
  int height = 0;
  int width = 0;
  int colours = 0;
};

/// Reads `HxWxC`. Throws InputError.
[[nodiscard]] Size parse_size(std::string_view text);

/// `H W C` and the grid, top row first.
[[nodiscard]] std::string write_board(const Board& board, int colours);

struct Answer {
  std::vector<Move> moves;
  std::optional<Score> score;  ///< What a JSON answer claims.
  std::optional<std::int64_t> cells_left;
  bool claims_optimal = false;
};

/// Reads `row col` lines, or the JSON that `solve` prints. Throws InputError.
[[nodiscard]] Answer read_answer(const TextFile& file);

/// `row col` lines.
[[nodiscard]] std::string write_moves(std::span<const Move> moves);

}  // namespace puzzlebench::samegame
