// An answer as named values, from which both its JSON and its CSV are made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace puzzlebench::bench {

using Record = nlohmann::ordered_json;

template <class Value>
[[nodiscard]] Record or_null(const std::optional<Value>& value) {
  return value ? Record(*value) : Record();
}

[[nodiscard]] std::string json_line(const Record& record);

/// CSV with a header and a row for each list in `rows`. A list within a row has spaces between
/// items.
[[nodiscard]] std::string csv_table(std::vector<std::string> columns, const Record& rows);

/// The same for one record, with these of its values, or else all.
[[nodiscard]] std::string csv_row(const Record& record, std::vector<std::string> columns = {});

/// The same table with a last column, `instance`, that has `index + 1` in every row.
[[nodiscard]] std::string with_instance(const std::string& csv, std::size_t index);

/// The CSV of answer `index` in a batch, of which only the first keeps its header.
[[nodiscard]] inline std::string headed_once(const std::string& csv, std::size_t index) {
  return csv.substr(index == 0 ? 0 : csv.find('\n') + 1);
}

}  // namespace puzzlebench::bench
