#pragma once

#include <string_view>

#include "bench/render/table.hpp"
#include "cli/command.hpp"

namespace puzzlebench::cli {

[[nodiscard]] inline Format format_in(const Arguments& arguments) {
  return arguments.choice("format", bench::format_names);
}

/// Writes to standard output. Throws if it cannot, so that a full disk never passes for success.
void print(std::string_view text);

/// Writes `table` as `format`, which is not `text`.
void print(const bench::DataTable& table, Format format);

/// Writes a line to standard error, after the program's name.
void print_message(std::string_view message);

}  // namespace puzzlebench::cli
