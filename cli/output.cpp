#include "cli/output.hpp"

#include <cassert>
#include <cstdio>
#include <string>

#include "cpu/system/descriptor.hpp"

namespace puzzlebench::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_system_error("cannot write the output");
  }
}

void print(const bench::DataTable& table, Format format) {
  assert(format != Format::text);
  print(format == Format::json ? to_json_lines(table) : to_csv(table));
}

void print_message(std::string_view message) {
  const std::string line = "puzzlebench: " + std::string(message) + '\n';
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace puzzlebench::cli
