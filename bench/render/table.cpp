#include "bench/render/table.hpp"

#include <algorithm>
#include <string_view>
#include <type_traits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

bool needs_apostrophe(std::string_view text) {
  if (text.find_first_of("'\t\r\n") == 0) return true;
  text = trim(text);
  const bool is_negative_integer =
      text.size() > 1 && text[0] == '-' &&
      text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return text.find_first_of("=+-@") == 0 && !is_negative_integer;
}

std::string csv_field(const std::string& text) {
  std::string field = needs_apostrophe(text) ? "'" + text : text;
  // Quoting semicolons and tabs too keeps the field whole where those are taken for separators.
  const bool would_change = trim(field) != field || field.starts_with('#');
  if (!would_change && field.find_first_of(",;\t\"\r\n") == std::string::npos) return field;
  const auto pieces = split(field, '"');
  return '"' + join({pieces.begin(), pieces.end()}, "\"\"") + '"';
}

struct CellText {
  std::string operator()(std::monostate /*nothing*/) const { return ""; }
  std::string operator()(double real) const { return fmt::format("{:.9g}", real); }
  std::string operator()(const Quantity& quantity) const { return quantity.text; }
  std::string operator()(const auto& plain) const { return fmt::format("{}", plain); }
};

/// The cell as a program gets it.
TableCell plain_cell(const TableCell& cell) {
  const auto* const quantity = std::get_if<Quantity>(&cell);
  return quantity != nullptr ? cell_of(quantity->value) : cell;
}

}  // namespace

std::string text_of(const TableCell& cell) { return std::visit(CellText{}, cell); }

std::optional<double> number_in(const TableCell& cell) {
  const auto number = []<class Value>(const Value& value) -> std::optional<double> {
    if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>)
      return static_cast<double>(value);
    return std::nullopt;
  };
  return std::visit(number, plain_cell(cell));
}

bool DataTable::is_numeric(std::size_t column) const {
  return std::ranges::any_of(rows, [&](const std::vector<TableCell>& row) {
    return std::holds_alternative<Quantity>(row[column]) || number_in(row[column]);
  });
}

DataTable DataTable::view(const std::vector<Pick>& picks) const {
  DataTable picked{{}, std::vector<std::vector<TableCell>>(rows.size())};
  for (const auto& [column, title] : picks) {
    picked.columns.push_back(title);
    const auto place = std::ranges::find(columns, column) - columns.begin();
    for (std::size_t i = 0; i < rows.size(); ++i) picked.rows[i].push_back(rows[i].at(place));
  }
  return picked;
}

DataTable DataTable::without_empty_columns() const {
  std::vector<Pick> picks;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto is_empty = [&](const std::vector<TableCell>& row) {
      const std::string text = text_of(row[i]);
      return text.empty() || text == "-";
    };
    if (!std::ranges::all_of(rows, is_empty)) picks.push_back({columns[i]});
  }
  return view(picks);
}

void DataTable::add_column(std::string name, const TableCell& cell) {
  columns.push_back(std::move(name));
  for (std::vector<TableCell>& row : rows) row.push_back(cell);
}

std::string to_csv(const DataTable& table, CsvStyle style) {
  std::string csv = style.has_header ? join(table.columns, ",").append(style.line_end) : "";
  for (const std::vector<TableCell>& row : table.rows) {
    std::vector<std::string> fields;
    fields.reserve(row.size());
    for (const TableCell& cell : row) {
      const auto* const text = std::get_if<std::string>(&cell);
      fields.push_back(text != nullptr ? csv_field(*text) : text_of(plain_cell(cell)));
    }
    csv.append(join(fields, ",")).append(style.line_end);
  }
  return csv;
}

std::string to_json_lines(const DataTable& table) {
  std::string lines;
  for (const std::vector<TableCell>& row : table.rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      nlohmann::ordered_json& member = object[table.columns[i]];
      std::visit(
          [&]<class Value>(const Value& value) {
            if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>)
              member = value;
          },
          plain_cell(row[i]));
    }
    lines += object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  return lines;
}

}  // namespace puzzlebench::bench
