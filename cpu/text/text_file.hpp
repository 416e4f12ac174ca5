// A user's file, read whole. It evens out encodings, line ends and comments, so that no game's
// reader has to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/common/errors.hpp"

namespace puzzlebench {

/// Lines are split into words in memory, which takes many times their size.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t usual_max_lines = std::size_t{1} << 21U;

struct Line {
  int number = 0;  ///< From 1.
  std::string_view text;
};

using Lines = std::span<const Line>;

/// A line of this parts two puzzles, or two answers.
inline constexpr std::string_view batch_separator = "---";

/// Whether it has nothing but spaces, quotes and what parts cells.
[[nodiscard]] inline bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

[[nodiscard]] bool is_separator(const Line& line);

/// A file's contents as UTF-8, with no byte-order mark and with `\n` ending the lines.
class TextFile {
 public:
  /// Decodes `bytes`, which are UTF-8 unless a byte-order mark says otherwise. `name` stands for
  /// the file in messages.
  TextFile(std::string name, std::string_view bytes);

  /// Reads `path`, or standard input if it is `-`. Throws InputError if the file cannot be read,
  /// and without reading further if it holds more than `most_bytes`.
  [[nodiscard]] static TextFile read(const std::filesystem::path& path, std::size_t most_bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }

  /// Some of this file's text as a file of its own, whose lines are numbered from `first_line`.
  [[nodiscard]] TextFile part(int first_line, std::string_view text) const;

  /// Calls `visit(Line)` with every line, as it stands.
  template <class Visit>
  void for_each_line(Visit visit) const {
    int number = lines_before_;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      visit(Line{++number, line});
    }
  }

  /// The text with each line that is only a comment left blank, for a file that is one JSON value.
  [[nodiscard]] std::string uncommented() const;

  /// The lines that say something, without `#` comments or trailing blanks and separators. They
  /// point into this object. Throws InputError if they are too many, or one is too long.
  [[nodiscard]] std::vector<Line> content_lines(std::size_t most_lines = usual_max_lines) const;

  /// What each comment or title such as `# lattice: triangular` gives for `key`, by its line and in
  /// small letters. With no colon, as in `# triangular lattice`, the rest must pass `is_value`.
  [[nodiscard]] std::map<int, std::string> notes(
      std::string_view key, const std::function<bool(std::string_view)>& is_value) const;

  /// Throws InputError if it has control characters near its start.
  void refuse_binary() const;

  /// Throws InputError if that is too long, or the comment is really a spreadsheet's error.
  [[nodiscard]] std::string_view before_comment(Line line) const;

  /// Throws InputError if it is longer than `max_line_bytes`.
  void check_length(Line line) const;

  /// One of those lines with the separators that it ended in, which JSON needs.
  [[nodiscard]] std::string_view whole_line(Line line) const;

  /// An error that reads `NAME: cause`, or `NAME:LINE: cause`.
  [[nodiscard]] InputError error(std::string_view cause) const;
  [[nodiscard]] InputError error(int line, std::string_view cause) const;

 private:
  std::string name_;
  std::string text_;
  int lines_before_ = 0;
};

/// Throws InputError unless `answers` has one for each instance of a batch.
void check_answer_count(const TextFile& answers, std::size_t found, std::size_t wanted);

}  // namespace puzzlebench
