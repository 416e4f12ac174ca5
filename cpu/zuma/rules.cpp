#include "cpu/zuma/rules.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace puzzlebench::zuma {
namespace {

Balls balls_of(std::string_view text, std::string_view what, std::size_t most, bool are_digits) {
  for (std::size_t i = 0; i < text.size() && !are_digits; ++i) {
    if ((text[i] >= 'a' && text[i] <= 'z') || (text[i] >= 'A' && text[i] <= 'Z')) continue;
    const std::size_t bytes = std::max<std::size_t>(1, character_length(text.substr(i)));
    throw InputError(
        fmt::format("ball {} of the {} is {}, which is not a letter from A to Z; digits go only "
                    "with other digits",
                    i + 1, what, quote(text.substr(i, bytes))));
  }
  if (text.size() > most)
    throw InputError(
        fmt::format("the {} has {} balls, and the limit is {}", what, text.size(), most));
  return to_upper(text);
}

/// The start and the length of the first group from `start` on. The length is 0 if there is none.
std::pair<std::size_t, std::size_t> next_group(const Balls& row, std::size_t start) {
  while (start < row.size()) {
    std::size_t end = start + 1;
    while (end < row.size() && row[end] == row[start]) ++end;
    if (end - start >= 3) return {start, end - start};
    start = end;
  }
  return {start, 0};
}

}  // namespace

Puzzle::Puzzle(std::string_view row, std::string_view hand, Rules rules) : rules_(rules) {
  const bool are_digits = is_digits(std::string(row).append(hand));
  row_ = balls_of(row, "row", max_row, are_digits);
  hand_ = balls_of(hand, "hand", max_hand, are_digits);
  if (const auto [start, length] = next_group(row_, 0); length > 0 && rules == Rules::cascade) {
    throw InputError(
        fmt::format("the row starts with a group, {}, and the cascade rules do not say when that "
                    "vanishes; the rule set single does",
                    row_.substr(start, length)));
  }
}

bool has_group(const Balls& row) { return next_group(row, 0).second > 0; }

std::vector<Balls> rows_after(Balls row, Insertion insertion, Rules rules) {
  row.insert(row.begin() + insertion.position, insertion.colour);
  std::vector<Balls> rows;
  for (auto [start, length] = next_group(row, 0); length > 0;) {
    if (rules == Rules::cascade) {
      row.erase(start, length);
    } else {
      rows.push_back(Balls(row).erase(start, length));
    }
    std::tie(start, length) = next_group(row, rules == Rules::cascade ? 0 : start + length);
  }
  if (rows.empty()) rows.push_back(std::move(row));
  return rows;
}

std::optional<std::string> fault_in(const Puzzle& puzzle,
                                    const std::vector<Insertion>& insertions) {
  constexpr std::size_t most_rows = 1'000'000;
  Balls hand = puzzle.hand();
  std::set<Balls> rows{puzzle.row()};
  for (std::size_t i = 0; i < insertions.size(); ++i) {
    const Insertion insertion = insertions[i];
    if (hand.find(insertion.colour) == Balls::npos)
      return fmt::format("insertion {}: the hand has no {} left", i + 1,
                         quote({&insertion.colour, 1}));
    hand.erase(hand.find(insertion.colour), 1);
    std::set<Balls> next;
    for (const Balls& row : rows) {
      if (insertion.position < 0 || insertion.position > std::ssize(row) || row.empty()) continue;
      for (Balls& after : rows_after(row, insertion, puzzle.rules())) next.insert(std::move(after));
      if (next.size() > most_rows)
        throw LimitError("the insertions leave too many choices of group to follow");
    }
    if (next.empty())
      return fmt::format("insertion {}: the row has no position {}", i + 1, insertion.position);
    rows = std::move(next);
  }
  if (rows.contains("")) return std::nullopt;
  return fmt::format("the row is not empty at the end, but {}", *rows.begin());
}

}  // namespace puzzlebench::zuma
