#include "bench/games/record.hpp"

#include <utility>

#include "bench/report/records.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

Cell cell_from(const Record& value) {
  if (value.is_null()) return {};
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_float()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  std::vector<std::string> items;  // A whole number is a list of one.
  for (const Record& item : value)
    items.push_back(item.is_string() ? item.get<std::string>() : item.dump());
  return join(items, " ");
}

}  // namespace

std::string json_line(const Record& record) {
  return record.dump(-1, ' ', false, Record::error_handler_t::replace) + '\n';
}

std::string csv_table(std::vector<std::string> columns, const Record& rows) {
  Records table{std::move(columns), {}};
  for (const Record& row : rows) {
    std::vector<Cell>& cells = table.rows.emplace_back();
    for (const Record& value : row) cells.push_back(cell_from(value));
  }
  return to_csv(table);
}

std::string csv_row(const Record& record, std::vector<std::string> columns) {
  if (columns.empty()) {
    for (const auto& item : record.items()) columns.push_back(item.key());
  }
  Record row = Record::array();
  for (const std::string& column : columns) row.push_back(record.at(column));
  return csv_table(std::move(columns), Record::array({row}));
}

std::string with_instance(const std::string& csv, std::size_t index) {
  std::string table;
  for (const std::string_view row : split(csv, '\n')) {
    if (row.empty()) continue;
    const std::string cell = table.empty() ? "instance" : std::to_string(index + 1);
    const std::size_t end = row.size() - (row.ends_with('\r') ? 1 : 0);
    table.append(row.substr(0, end)).append(",").append(cell).append(row.substr(end)) += '\n';
  }
  return table;
}

}  // namespace puzzlebench::bench
