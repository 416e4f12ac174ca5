#include "bench/report/records.hpp"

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

struct CsvField {
  std::string operator()(std::monostate /*nothing*/) const { return ""; }
  std::string operator()(const std::string& text) const { return csv_field(text); }
  std::string operator()(double real) const { return fmt::format("{:.9g}", real); }
  std::string operator()(std::uint64_t count) const { return fmt::format("{}", count); }
  std::string operator()(std::int64_t whole) const { return fmt::format("{}", whole); }
  std::string operator()(bool flag) const { return fmt::format("{}", flag); }
};

}  // namespace

std::string to_csv(const Records& records) {
  std::string csv = join(records.columns, ",") + "\r\n";
  for (const std::vector<Cell>& row : records.rows) {
    std::vector<std::string> fields;
    fields.reserve(row.size());
    for (const Cell& cell : row) fields.push_back(std::visit(CsvField{}, cell));
    csv += join(fields, ",") + "\r\n";
  }
  return csv;
}

std::string to_json_lines(const Records& records) {
  std::string lines;
  for (const std::vector<Cell>& row : records.rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      nlohmann::ordered_json& member = object[records.columns[i]];
      std::visit(
          [&]<class Value>(const Value& value) {
            if constexpr (!std::is_same_v<Value, std::monostate>) member = value;
          },
          row[i]);
    }
    lines += object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  return lines;
}

}  // namespace puzzlebench::bench
