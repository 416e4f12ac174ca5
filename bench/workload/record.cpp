#include "bench/workload/record.hpp"

#include <utility>

#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

TableCell cell_from(const Record& value) {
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

DataTable table_of_lists(std::vector<std::string> columns, const Record& rows) {
  DataTable table{std::move(columns), {}};
  for (const Record& row : rows) {
    std::vector<TableCell>& cells = table.rows.emplace_back();
    for (const Record& value : row) cells.push_back(cell_from(value));
  }
  return table;
}

DataTable table_of_record(const Record& record, std::vector<std::string> columns) {
  if (columns.empty()) {
    for (const auto& item : record.items()) columns.push_back(item.key());
  }
  Record row = Record::array();
  for (const std::string& column : columns) row.push_back(record.at(column));
  return table_of_lists(std::move(columns), Record::array({row}));
}

}  // namespace puzzlebench::bench
