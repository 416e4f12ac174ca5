#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace puzzlebench::cli {
namespace {

ExitCode list_backends(Format format) {
  bench::Records records{{"backend", "status", "detail"}, {}};
  std::vector<std::vector<std::string>> rows;
  for (const Backend backend : all_backends) {
    const Availability found = probe(backend);
    rows.push_back({backend_names[backend], found.available ? "ok" : "skipped", found.detail});
    records.rows.emplace_back(rows.back().begin(), rows.back().end());
  }
  if (format == Format::text) {
    print(format_table({{"back end"}, {"status"}, {"detail"}}, rows));
  } else {
    print(records, format);
  }
  return ExitCode::answered;
}

}  // namespace

void add_backends(const Command& program) {
  const Command command = program.subcommand("backends", "Show what can run here, and why not");
  const auto format = std::make_shared<Word>();
  add_format_option(command, *format);
  command.on_run([format] { return list_backends(parse_format(*format)); });
}

}  // namespace puzzlebench::cli
