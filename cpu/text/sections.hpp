// Splits a file into its puzzles, or into their answers. The games share these steps, so each has
// only to read the lines of one puzzle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpu/text/text_file.hpp"

namespace puzzlebench {

using Lines = std::span<const Line>;
using Warn = std::function<void(std::string_view)>;

/// A line of this always parts two puzzles, or two answers.
inline constexpr std::string_view batch_separator = "---";

[[nodiscard]] bool is_separator(const Line& line);

/// Throws InputError if the file has control characters near its start.
void refuse_binary(const TextFile& file);
/// Throws it for JSON too. A game that `takes_lists` refuses only an object.
void refuse_other_formats(const TextFile& file, bool takes_lists = false);

/// Of worked examples, as LeetCode and the Weekly Challenge print them, keeps only the lines from
/// each `Input:` up to its `Output:`. Any other text is left as it is.
[[nodiscard]] std::vector<Line> example_inputs(std::vector<Line> lines);

/// A part of the file for each of `count` answers. They are JSON objects, or the rows of a table
/// whose last column is `instance`, or text between separators or blank lines. Throws InputError.
[[nodiscard]] std::vector<TextFile> split_answers(const TextFile& file, std::size_t count);

/// Returns what `first` does or, if that throws InputError, what `second` does. If both throw, the
/// one that got further into the file is likelier to have been meant, and its error stands.
template <class First, class Second>
[[nodiscard]] auto either_reading(First first, Second second) {
  try {
    return first();
  } catch (const InputError& first_error) {
    try {
      return second();
    } catch (const InputError& second_error) {
      if (second_error.line > first_error.line) throw;
      throw InputError(first_error);
    }
  }
}

/// How a game tells its rows from the other lines. A test is given a line and the one after it.
struct Headings {
  using Test = std::function<bool(const Line&, const Line&)>;

  Test is_title;
  /// Whether a first line that is one number counts the puzzles, and is no part of one.
  Test is_count;
  std::function<bool(const Line&)> parts_puzzles = is_separator;
};

/// The ways in which a file's lines may part into puzzles. None of the parts has a title.
struct Sections {
  /// `lines` are the file's that say something, and must outlive this. Throws InputError if they
  /// hold no puzzle.
  Sections(const TextFile& file, Lines lines, const Headings& headings);

  std::vector<Lines> by_separators;
  /// At the blank lines too, unless there are as many after every row.
  std::vector<Lines> by_blank_lines;
  std::optional<std::int64_t> count;
  /// Into `count` parts of one height. It is empty if the file marks its parts in any other way.
  std::vector<Lines> by_count;
};

template <class Puzzle>
struct Grammar {
  Headings headings;
  /// Reads a section, which may hold several puzzles if their form says where each ends.
  std::function<std::vector<Puzzle>(Lines, const Warn&)> read;
  /// Whether a section is a puzzle in its own right, and not a piece of one that a stray blank line
  /// has cut off.
  std::function<bool(Lines, const Puzzle&)> stands_alone = [](Lines lines, const Puzzle&) {
    return lines.size() > 1;
  };
};

namespace detail {

/// What one way of parting a file gives. Its warnings count only if it is the one chosen.
template <class Puzzle>
struct Reading {
  Reading(const std::vector<Lines>& sections, const Grammar<Puzzle>& grammar) {
    const Warn keep = [&](std::string_view warning) { warnings.emplace_back(warning); };
    for (const Lines section : sections) {
      for (Puzzle& puzzle : grammar.read(section, keep)) {
        is_doubtful = is_doubtful || !grammar.stands_alone(section, puzzle);
        puzzles.push_back(std::move(puzzle));
      }
    }
  }

  std::vector<Puzzle> puzzles;
  std::vector<std::string> warnings;
  bool is_doubtful = false;
};

[[nodiscard]] InputError miscount(const TextFile& file, const Sections& sections,
                                  std::size_t found);
[[nodiscard]] std::string stray_blank_line(const TextFile& file, const Sections& sections);

template <class Puzzle>
Reading<Puzzle> read_counted(const TextFile& file, const Sections& sections,
                             const Grammar<Puzzle>& grammar) {
  const auto counted = [&](const std::vector<Lines>& parts) {
    Reading<Puzzle> reading(parts, grammar);
    if (std::ssize(reading.puzzles) == sections.count) return reading;
    throw miscount(file, sections, reading.puzzles.size());
  };
  return either_reading(
      [&] { return counted(sections.by_blank_lines); },
      [&] {
        return counted(sections.by_count.empty() ? sections.by_separators : sections.by_count);
      });
}

template <class Puzzle>
Reading<Puzzle> read_uncounted(const TextFile& file, const Sections& sections,
                               const Grammar<Puzzle>& grammar) {
  const auto joined = [&] { return Reading<Puzzle>(sections.by_separators, grammar); };
  if (sections.by_blank_lines.size() == sections.by_separators.size()) return joined();
  const auto parted = [&] {
    Reading<Puzzle> batch(sections.by_blank_lines, grammar);
    if (!batch.is_doubtful) return batch;
    const auto joined_with_warning = [&] {
      Reading<Puzzle> whole = joined();
      if (whole.puzzles.size() != batch.puzzles.size())
        whole.warnings.push_back(stray_blank_line(file, sections));
      return whole;
    };
    return either_reading(joined_with_warning, [&] { return std::move(batch); });
  };
  return either_reading(parted, joined);
}

}  // namespace detail

/// The puzzles on `lines`, which may follow a count and have titles. Throws InputError.
template <class Puzzle>
[[nodiscard]] std::vector<Puzzle> read_batch(const TextFile& file, Lines lines,
                                             const Grammar<Puzzle>& grammar, const Warn& warn) {
  const Sections sections(file, lines, grammar.headings);
  detail::Reading<Puzzle> reading = sections.count
                                        ? detail::read_counted(file, sections, grammar)
                                        : detail::read_uncounted(file, sections, grammar);
  for (const std::string& warning : reading.warnings) {
    if (warn) warn(warning);
  }
  return std::move(reading.puzzles);
}

/// For a caller that takes no batch. Throws InputError if there are several.
template <class Puzzle>
[[nodiscard]] Puzzle only_one(std::vector<Puzzle> puzzles) {
  if (puzzles.size() != 1)
    throw InputError("the input has " + std::to_string(puzzles.size()) +
                     " boards, and this takes only one");
  return std::move(puzzles[0]);
}

}  // namespace puzzlebench
