#include "cpu/brainvita/formats/symbols.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

constexpr std::string_view punctuation = " \t,;\"";
constexpr std::string_view no_break_space = "\xc2\xa0";  // Word processors indent with these.

/// The text's characters, with its letters made small.
std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(1, character_length(text));
    characters.push_back(to_lower(text.substr(0, length)));
    text.remove_prefix(length);
  }
  return characters;
}

/// Whether it is like `# ----` or `# ...`, or like `#----` in a file that does not draw with `#`.
bool is_ruled_comment(std::string_view text, bool draws_with_hashes) {
  const bool has_space = text.starts_with("# ");
  const std::string_view rule = trim(text.substr(1));
  const auto is_all = [&](char mark) {
    return rule.size() >= 3 && rule.find_first_not_of(mark) == std::string_view::npos;
  };
  return has_space ? is_all('-') || is_all('.') : is_all('-') && !draws_with_hashes;
}

}  // namespace

Symbols::Symbols(const TextFile& file, const std::optional<std::string>& given, bool needs_a_hole) {
  if (given) {
    std::vector<std::string> symbols = characters_of(*given);
    if (symbols.size() == 3 && symbols[2] == " ") symbols.pop_back();
    if (symbols.size() < 2 || symbols.size() > 3 ||
        std::set(symbols.begin(), symbols.end()).size() != symbols.size() ||
        join(symbols, "").find_first_of(punctuation) != std::string::npos)
      throw InputError(fmt::format(
          "the symbols must be different characters for a peg, a hole and perhaps no cell, none of "
          "which parts cells, so they cannot be {}",
          quote(*given)));
    symbols.resize(3);
    peg_ = symbols[0];
    hole_ = symbols[1];
    no_cell_ = symbols[2];
    return;
  }
  bool has_dots = false;
  bool has_dashes = false;
  for (const Line& line : lines_of(file)) {
    const std::string marks = marks_of(line.text);
    if (marks.find(unknown_mark) != std::string::npos) continue;
    has_dots = has_dots || marks.find(hole_mark) != std::string::npos;
    has_dashes = has_dashes || line.text.find('-') != std::string::npos;
  }
  if (needs_a_hole && has_dashes && !has_dots) hole_ = "-";
}

std::string Symbols::marks_of(std::string_view text) const {
  std::string marks;
  for (const std::string& character : characters_of(text)) {
    if (character == peg_) {
      marks += peg_mark;
    } else if (character == hole_) {
      marks += hole_mark;
    } else if (character == no_cell_ || character == "#" || character == "-") {
      marks += no_cell_mark;
    } else if (character == no_break_space) {
      marks += ' ';
    } else {
      marks += punctuation.find(character) == std::string_view::npos ? unknown_mark : character[0];
    }
  }
  return marks;
}

Word Symbols::kind_of(std::string_view word) const {
  if (draws(word)) return Word::cell;
  std::multiset<std::string> letters;
  for (const std::string& character : characters_of(word)) {
    // Dots, stars and shapes start with these bytes.
    const bool is_foreign =
        character.size() > 1 && character[0] != '\xc2' && character[0] != '\xe2';
    if ((is_letter(character[0]) || is_foreign) && !draws(character)) letters.insert(character);
  }
  const bool is_name =
      !letters.empty() && *letters.begin() != *letters.rbegin() &&
      (mixes_cases(word) || std::ssize(letters) > std::ranges::count_if(marks_of(word), is_cell));
  return is_name ? Word::name : Word::other;
}

/// A comment starts at the first `#` that other characters than marks follow.
std::string_view Symbols::before_comment(std::string_view text, bool allows_a_slip) const {
  for (std::size_t at = text.find('#'); at != std::string_view::npos;) {
    if (is_ruled_comment(text.substr(at), allows_a_slip)) return text.substr(0, at);
    const std::size_t next = text.find('#', at + 1);
    const std::string marks = marks_of(text.substr(at, next - at));
    const bool may_be_cells = allows_a_slip && next != std::string_view::npos;
    if (std::ranges::count(marks, unknown_mark) > (may_be_cells ? 1 : 0)) return text.substr(0, at);
    at = next;
  }
  return text;
}

std::vector<Line> Symbols::lines_of(const TextFile& file) const {
  bool draws_with_hashes = false;
  file.for_each_line([&](Line line) {
    const std::string_view text = before_comment(line.text, false);
    const std::string_view after = text.substr(std::min(text.find('#'), text.size()));
    draws_with_hashes = draws_with_hashes || std::ranges::any_of(marks_of(after), is_cell);
  });
  std::vector<Line> lines;
  std::vector<Line> ruled;  // Nothing but #, straight below a row.
  file.for_each_line([&](Line line) {
    const std::string_view plain = file.before_comment(line);
    line.text = before_comment(line.text, draws_with_hashes);
    const bool is_ruled = is_blank(plain) && !is_blank(line.text) && draws(line.text);
    // Without cells, what follows a # is a comment all the same.
    if (marks_of(line.text.substr(plain.size())).find_first_of("o.?") == std::string::npos) {
      if (is_ruled && !lines.empty() &&
          lines.back().number + std::ssize(ruled) + 1 == line.number) {
        ruled.push_back(line);
        return;
      }
      line.text = plain;
    }
    const auto is_row = [&](const Line& one) {
      return !is_blank(one.text) && draws(one.text) && !is_separator(one);
    };
    if (!ruled.empty() && is_row(lines.back()) && is_row(line)) {
      if (!draws_with_hashes)
        throw file.error(ruled[0].number,
                         "a line of # could be a comment or a row with no cell; remove it, or draw "
                         "the row as -");
      lines.insert(lines.end(), ruled.begin(), ruled.end());
    }
    ruled.clear();
    if (!is_blank(line.text))
      lines.push_back({line.number, line.text.substr(0, line.text.find_last_not_of(" \t,;") + 1)});
  });
  return lines;
}

void Symbols::check(const TextFile& file, const Line& line) const {
  const std::size_t unknown = marks_of(line.text).find(unknown_mark);
  if (unknown == std::string::npos) return;
  std::string_view rest = line.text;
  for (std::size_t i = 0; i < unknown; ++i)
    rest.remove_prefix(std::max<std::size_t>(1, character_length(rest)));
  throw file.error(
      line.number,
      fmt::format("unknown character {}; draw a peg as {}, a hole as {} and no cell as a space, or "
                  "name your own characters with --symbols",
                  quote(rest.substr(0, std::max<std::size_t>(1, character_length(rest)))),
                  quote(peg_), quote(hole_)));
}

}  // namespace puzzlebench::brainvita::detail
