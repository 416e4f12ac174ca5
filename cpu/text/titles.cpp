#include "cpu/text/titles.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cpu/common/strings.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench {
namespace {

/// Whether it names a thing that people number, as in `Example 2`.
bool is_numbered_thing(std::string_view word) {
  constexpr std::array things{"board",    "case",     "day",    "example",  "game",    "grid",
                              "instance", "level",    "list",   "position", "problem", "puzzle",
                              "round",    "run",      "sample", "scramble", "set",     "task",
                              "test",     "testcase", "trial",  "week",     "month"};
  return std::ranges::count(things, to_lower(word)) > 0;
}

bool is_short_number(std::string_view word) { return word.size() <= 4 && is_digits(word); }

struct Census {
  int words = 0;
  int cells = 0;
  int names = 0;
  bool starts_with_cell = false;
};

Census census_of(std::string_view line, const KindOfWord& kind_of) {
  std::string plain(line);
  if (const std::size_t at = to_lower(line).find("n/a"); at != std::string::npos)
    plain.replace(at, 3, "nan");
  if (const std::size_t at = to_lower(line).find("-puzzle"); at != std::string::npos)
    plain[at] = ' ';
  std::ranges::replace_if(
      plain,
      [](char mark) {
        return std::string_view(":=()[]{}|/'").find(mark) != std::string_view::npos;
      },
      ' ');
  const std::vector<std::string_view> words = split_words(plain);
  // Only a space or a hyphen may stand between a thing and its number.
  const auto are_joined = [&](std::size_t i) {
    return i + 1 < words.size() &&
           std::string_view(" -").find(line[words[i + 1].data() - plain.data() - 1]) !=
               std::string_view::npos &&
           words[i].data() + words[i].size() + 1 == words[i + 1].data();
  };
  Census census{.words = static_cast<int>(words.size())};
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (are_joined(i) && ((is_numbered_thing(words[i]) && is_short_number(words[i + 1])) ||
                          (is_short_number(words[i]) && to_lower(words[i + 1]) == "puzzle"))) {
      ++census.names;
      ++i;
      continue;
    }
    if (i + 2 < words.size() && is_short_number(words[i]) && words[i + 1] == "x" &&
        is_short_number(words[i + 2]) &&
        (i == 0 || !is_digits(words[i - 1]) || line[words[i].data() - plain.data() - 1] == '(') &&
        (i + 3 == words.size() || !is_digits(words[i + 3]))) {
      i += 2;  // It is a size, as in 3 x 3.
      continue;
    }
    const Word kind = is_missing_value(words[i]) ? Word::cell : kind_of(words[i]);
    census.cells += kind == Word::cell ? 1 : 0;
    census.names += kind == Word::name ? 1 : 0;
    if (i == 0) census.starts_with_cell = kind == Word::cell;
  }
  return census;
}

}  // namespace

bool is_letter(char mark) { return (mark | 0x20) >= 'a' && (mark | 0x20) <= 'z'; }

Word kind_among_numbers(std::string_view word) {
  if (to_real(word.substr(word.starts_with('+') ? 1 : 0))) return Word::cell;
  // Digits with no spaces between them may have a slip at their start.
  const std::size_t letters = word.find_first_of("0123456789");
  if (letters <= 3 && word.size() >= letters + 2 && is_digits(word.substr(letters)))
    return Word::other;
  const std::size_t first = std::min(word.find_first_not_of("$@*_"), word.size() - 1);
  constexpr std::string_view wide_forms = "\xef\xbc";  // Such as the full-width digits.
  const bool is_foreign = character_length(word) > 1 && !word.starts_with(wide_forms) &&
                          word.find_first_of("0123456789") == std::string_view::npos;
  return is_letter(word[first]) || is_foreign ? Word::name : Word::other;
}

bool is_title(std::string_view line, std::string_view below, const KindOfWord& kind_of) {
  const auto may_be_in_name = [](char mark) { return is_letter(mark) || (mark & 0x80) != 0; };
  if (std::ranges::none_of(line, may_be_in_name)) return false;
  const std::string_view rest = without_label(line);
  if (rest.find_first_of("([{") == 0 &&
      (rest.starts_with('{') || census_of(rest, kind_of).names == 0))
    return false;
  constexpr std::array facts{"date", "finish", "rules", "seed", "size", "time"};
  if (rest.size() < trim(line).size() && split_words(rest).size() < 4 &&
      std::ranges::count(facts, to_lower(trim(line.substr(0, line.find_first_of(":="))))) > 0)
    return true;
  const Census own = census_of(line, kind_of);
  if (trim(line).ends_with(':') && (own.names > 0 || is_heading(line))) return true;
  if (own.names == 0 || own.cells == 0) return own.names > 0;
  if (own.starts_with_cell) return own.names > 2 * own.cells;  // It may be a value with its unit.
  if (own.names != own.cells) return own.names > own.cells;
  const Census next = census_of(below, kind_of);
  return own.cells != next.cells && own.words != next.words;
}

bool is_heading(std::string_view line) {
  line = trim(line);
  if (line.empty() || !is_letter(line[0])) return false;
  if (line.ends_with(':')) return true;
  const std::size_t space = line.find(' ');
  return space != std::string_view::npos && is_short_number(line.substr(space + 1)) &&
         is_numbered_thing(line.substr(0, space));
}

Remark kind_of_remark(std::string_view comment) {
  constexpr std::size_t most_words = 3;
  const std::string_view text =
      comment.substr(std::min(comment.find_first_not_of("# \t"), comment.size()));
  const std::string_view name = trim(text.substr(0, text.find_first_of(":,;(")));
  if (is_heading(name)) return Remark::title;
  return std::ranges::any_of(name, is_letter) && split_words(name).size() <= most_words
             ? Remark::short_one
             : Remark::other;
}

bool WorkedExamples::leaves_out(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t\"*");
  if (first != std::string_view::npos && (line[first] | 0x20) >= 'i' &&
      (line[first] | 0x20) <= 's') {
    std::string word = to_lower(join_words(line.substr(0, line.find(':'))));
    std::erase_if(word, [](char mark) { return mark == '*' || (mark >= '0' && mark <= '9'); });
    if (word.starts_with("sample")) word.erase(0, word.find('e') + 1);
    has_input_ = has_input_ || word == "input";
    is_in_output_ = word != "input" && (is_in_output_ || (has_input_ && word == "output"));
  }
  return is_in_output_;
}

}  // namespace puzzlebench
