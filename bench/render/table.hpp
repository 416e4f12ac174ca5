// The one type of table. The same one can be written for programs, or drawn for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace puzzlebench::bench {

/// A number in words for people, such as `7.52 ms`.
struct Quantity {
  std::string text;
  std::optional<double> value = std::nullopt;  ///< What it sorts by, and what a program gets.
};

/// A value that was not measured is `std::monostate`. Text is plain, and may be a user's.
using TableCell =
    std::variant<std::monostate, std::string, double, std::uint64_t, std::int64_t, bool, Quantity>;

template <class Value>
[[nodiscard]] TableCell cell_of(const std::optional<Value>& value) {
  return value ? TableCell(*value) : TableCell();
}

/// The cell as people see it.
[[nodiscard]] std::string text_of(const TableCell& cell);
[[nodiscard]] std::optional<double> number_in(const TableCell& cell);

struct DataTable {
  /// One of a table's columns, and its title in a view.
  struct Pick {
    std::string column;
    std::string title = column;
  };

  std::vector<std::string> columns;
  std::vector<std::vector<TableCell>> rows;

  /// Whether the column has figures, and so lines up on the right.
  [[nodiscard]] bool is_numeric(std::size_t column) const;
  /// These columns alone, in this order.
  [[nodiscard]] DataTable view(const std::vector<Pick>& picks) const;
  /// Without the columns in which no row has anything.
  [[nodiscard]] DataTable without_empty_columns() const;
  /// Adds a last column that has `cell` in every row.
  void add_column(std::string name, const TableCell& cell);
};

struct CsvStyle {
  bool has_header = true;
  std::string_view line_end = "\r\n";
};

/// RFC 4180. Text that a spreadsheet would run as a formula gets an apostrophe in front, and so
/// does text that starts with one, so removing one apostrophe restores any cell.
[[nodiscard]] std::string to_csv(const DataTable& table, CsvStyle style = {});

/// One object a line.
[[nodiscard]] std::string to_json_lines(const DataTable& table);

}  // namespace puzzlebench::bench
