// The one rule that tells a title from a row of a puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace puzzlebench {

/// What a game makes of one word.
enum class Word : std::uint8_t {
  cell,  ///< It could be part of a puzzle.
  name,  ///< It is prose, or a column's name.
  other,
};

using KindOfWord = std::function<Word(std::string_view)>;

[[nodiscard]] bool is_letter(char mark);

/// For a game of whole numbers.
[[nodiscard]] Word kind_among_numbers(std::string_view word);

/// Whether a line above `below` is a title or a header, which it is only if it cannot be a row with
/// a slip in it. It must have a name, and more names than cells. As many will do if the line is
/// unlike the one below it. The number in `Board 2` or `15 puzzle` is no cell, and nor are those
/// after a label such as `Date:`.
[[nodiscard]] bool is_title(std::string_view line, std::string_view below,
                            const KindOfWord& kind_of = kind_among_numbers);

/// Whether it reads like `Goal:` or `Board 2`, and so starts a new puzzle even with no blank line
/// above it.
[[nodiscard]] bool is_heading(std::string_view line);

/// How like a title a comment is that has a line to itself. One such as `# Board 2` starts a
/// puzzle. A short one among the rows is doubtful if another stands above them all.
enum class Remark : std::uint8_t { other, short_one, title };

[[nodiscard]] Remark kind_of_remark(std::string_view comment);

inline constexpr std::string_view doubt_about_remark =
    "the comment above could be the title of another puzzle, or a remark within one; put a line "
    "--- above it, or remove it";

/// In a worked example, as LeetCode and the Weekly Challenge print them, nothing from an `Output:`
/// up to the next `Input:` is a puzzle. This follows the lines of a file in turn.
class WorkedExamples {
 public:
  [[nodiscard]] bool leaves_out(std::string_view line);

 private:
  bool has_input_ = false;
  bool is_in_output_ = false;
};

}  // namespace puzzlebench
