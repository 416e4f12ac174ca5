// An answer as named values, from which both its JSON and its CSV are made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "bench/render/table.hpp"

namespace puzzlebench::bench {

using Record = nlohmann::ordered_json;

template <class Value>
[[nodiscard]] Record or_null(const std::optional<Value>& value) {
  return value ? Record(*value) : Record();
}

[[nodiscard]] std::string json_line(const Record& record);

/// A table with a row for each list in `rows`. A list within a row has spaces between its items.
[[nodiscard]] DataTable table_of_lists(std::vector<std::string> columns, const Record& rows);

/// A table whose one row has these of the record's values, or else all.
[[nodiscard]] DataTable table_of_record(const Record& record,
                                        std::vector<std::string> columns = {});

}  // namespace puzzlebench::bench
