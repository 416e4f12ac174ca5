#include "cli/output.hpp"

#include <cassert>
#include <cstdio>
#include <string>

#include "cpu/common/descriptor.hpp"
#include "cpu/common/names.hpp"

namespace puzzlebench::cli {

void add_format_option(const Command& command, Word& target) {
  command.option("--format", "NAME", target, usual_format_help);
}

Format parse_format(const Word& word) {
  constexpr Names<Format, 3> format_names{"format", {"text", "json", "csv"}};
  return word ? format_names.parse(*word) : Format::text;
}

Format parse_text_or_json(const Word& word) {
  const Format format = parse_format(word);
  if (format == Format::csv)
    throw InputError("this output is no table; choose the format text or json");
  return format;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_system_error("cannot write the output");
  }
}

void print(const bench::Records& records, Format format) {
  assert(format != Format::text);
  print(format == Format::json ? to_json_lines(records) : to_csv(records));
}

void tell(std::string_view message) {
  const std::string line = "puzzlebench: " + std::string(message) + '\n';
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace puzzlebench::cli
