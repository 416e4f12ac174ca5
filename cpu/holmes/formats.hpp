#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cpu/common/names.hpp"
#include "cpu/holmes/game.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::holmes {

inline constexpr std::size_t max_file_bytes = std::size_t{400} << 20U;

/// `comp305` is N, R, and R lines of `cell tile`. `codejam` is T, and for each game N, and N lines
/// of `tile cell`.
enum class Form : std::uint8_t { automatic, comp305, codejam };

inline constexpr Names<Form, 3> form_names{"input form", {"auto", "comp305", "codejam"}};

struct Input {
  Form form = Form::comp305;
  std::vector<Game> games;
};

/// Throws InputError.
[[nodiscard]] Input read_games(const TextFile& file, Form form = Form::automatic);
[[nodiscard]] std::string write_games(const Input& input);

/// `Total Mistake: K`, or `Case #x: A B` for the game at `index`.
[[nodiscard]] std::string write_answer(Form form, std::size_t index, const Analysis& analysis);

/// Indented lines that give each mistake with its better move, and the winner.
[[nodiscard]] std::string write_explanation(const Game& game, const Analysis& analysis);

}  // namespace puzzlebench::holmes
