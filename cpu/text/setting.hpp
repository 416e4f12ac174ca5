// A setting that a file may state for its own puzzles, in comments such as `# rules: standard`.
#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "cpu/text/text_file.hpp"

namespace puzzlebench {

/// A comment holds for the puzzles below it. One that is below them all holds for all.
class Setting {
 public:
  /// `names` are its values, and the puzzles end on `last_line`. `file` must outlive this.
  template <class Names>
  Setting(const TextFile& file, std::string_view key, const Names& names, int last_line)
      : file_(file),
        key_(key),
        notes_(file.notes(
            key,
            [&](std::string_view value) { return std::ranges::count(names.words, value) > 0; })),
        last_line_(last_line) {}

  /// For a file in which every `#` starts a comment.
  template <class Names>
  Setting(const TextFile& file, std::string_view key, const Names& names)
      : Setting(file, key, names, 0) {
    if (notes_.empty()) return;
    file.for_each_line([&](Line line) {
      if (!is_blank(line.text.substr(0, line.text.find('#')))) last_line_ = line.number;
    });
  }

  /// What the file says of the puzzle on `line`, as `parse(text)` reads it. A field of the puzzle's
  /// `own`, such as a key of its JSON, comes before any comment. Throws InputError.
  template <class Parse>
  [[nodiscard]] auto at(int line, std::string_view own, const Parse& parse) const
      -> std::optional<decltype(parse(own))> {
    const std::optional<Line> said = own.empty() ? comment_for(line) : Line{line, own};
    if (!said) return std::nullopt;
    try {
      return parse(said->text);
    } catch (const InputError& error) {
      throw file_.error(said->number, error.what() + (", or give --" + key_));
    }
  }

 private:
  [[nodiscard]] std::optional<Line> comment_for(int line) const {
    const auto below = notes_.upper_bound(line);
    const bool has_one_above = below != notes_.begin();
    if (!has_one_above && (below == notes_.end() || below->first < last_line_)) return std::nullopt;
    const auto& [number, text] = *(has_one_above ? std::prev(below) : below);
    return Line{number, text};
  }

  const TextFile& file_;
  std::string key_;
  std::map<int, std::string> notes_;
  int last_line_;
};

}  // namespace puzzlebench
