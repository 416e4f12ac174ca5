// Tables for programs and spreadsheets to read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace puzzlebench::bench {

/// A value that was not measured is `std::monostate`.
using Cell = std::variant<std::monostate, std::string, double, std::uint64_t, std::int64_t, bool>;

template <class Value>
[[nodiscard]] Cell cell_of(const std::optional<Value>& value) {
  return value ? Cell(*value) : Cell();
}

struct Records {
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
};

/// RFC 4180, with a header row. Text that a spreadsheet would run as a formula gets an apostrophe
/// in front, and so does text that starts with one, so removing one apostrophe restores any cell.
[[nodiscard]] std::string to_csv(const Records& records);

/// One object a line.
[[nodiscard]] std::string to_json_lines(const Records& records);

}  // namespace puzzlebench::bench
