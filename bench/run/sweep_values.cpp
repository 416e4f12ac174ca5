#include "bench/run/sweep_values.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::bench {
namespace {

bool starts_with_digit(std::string_view word) { return is_digits(word.substr(0, 1)); }

void check_sweep_size(std::size_t values, std::string_view list) {
  if (values > max_sweep_values)
    throw InputError(fmt::format("the sweep {} has over {} values", quote(list), max_sweep_values));
}

/// The numbers of a range, or any other word as it is.
std::vector<std::string> expanded(std::string_view word) {
  const std::size_t dots = word.find("..");
  if (dots == std::string_view::npos || !starts_with_digit(word)) return {std::string(word)};
  const std::size_t colon = std::min(word.find(':', dots), word.size());
  std::string_view step_text = colon < word.size() ? word.substr(colon + 1) : "1";
  const bool is_factor = step_text.starts_with('x');
  step_text.remove_prefix(is_factor ? 1 : 0);

  const std::string range = " of the range " + quote(word);
  const std::uint64_t first =
      parse_count(word.substr(0, dots), "the start" + range, is_factor ? 1 : 0, UINT64_MAX);
  const std::uint64_t last =
      parse_count(word.substr(dots + 2, colon - dots - 2), "the end" + range, first, UINT64_MAX);
  const std::uint64_t step =
      parse_count(step_text, "the step" + range, is_factor ? 2 : 1, UINT64_MAX);
  std::vector<std::string> numbers;
  for (std::uint64_t number = first;; number = is_factor ? number * step : number + step) {
    numbers.push_back(std::to_string(number));
    check_sweep_size(numbers.size(), word);
    if (is_factor ? last / step < number : last - number < step) return numbers;
  }
}

std::vector<std::string> cells_in(std::string_view list) {
  std::string plain(list);
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view("()[]'/").find(c) != std::string_view::npos; },
      ' ');
  const std::vector<std::string_view> words = split_words(plain);
  std::vector<std::string> cells;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!starts_with_digit(*word)) {
      cells.emplace_back(*word);
      continue;
    }
    const std::vector<std::string> rows = expanded(*word);
    ++word;
    if (word == words.end() || !starts_with_digit(*word))
      throw InputError(
          fmt::format("the sweep {} must list cells, each a row and a column, as in "
                      "hole=2,3,3,3",
                      quote(list)));
    for (const std::string& row : rows) {
      for (const std::string& col : expanded(*word))
        cells.push_back(fmt::format("{},{}", row, col));
      check_sweep_size(cells.size(), list);
    }
  }
  return cells;
}

}  // namespace

std::vector<std::string> sweep_values(std::string_view list, bool takes_cells) {
  std::vector<std::string> values;
  if (takes_cells) {
    values = cells_in(list);
  } else {
    const char separator = list.find(';') == std::string_view::npos ? ',' : ';';
    for (const std::string_view piece : split(list, separator)) {
      if (trim(piece).empty()) continue;
      std::ranges::move(expanded(trim(piece)), std::back_inserter(values));
      check_sweep_size(values.size(), list);
    }
  }
  if (values.empty()) throw InputError("a sweep needs at least one value after its =");
  return values;
}

}  // namespace puzzlebench::bench
