#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cpu/common/names.hpp"
#include "cpu/common/text_file.hpp"
#include "cpu/holmes/game.hpp"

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

/// What someone says of a game. Whatever is left out is not claimed.
struct Claim {
  std::optional<std::int64_t> enola_mistakes;
  std::optional<std::int64_t> sherlock_mistakes;
  std::optional<std::int64_t> total;
  std::optional<std::vector<std::int64_t>> mistakes;
  std::optional<std::string> winner;  ///< In small letters.
};

/// Reads a claim a line, in either text form or as JSON. Throws InputError.
[[nodiscard]] std::vector<Claim> read_claims(const TextFile& file);

/// The first way in which a claim departs from the analysis.
[[nodiscard]] std::optional<std::string> fault_in(const Claim& claim, const Analysis& analysis);

}  // namespace puzzlebench::holmes
