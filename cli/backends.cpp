#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace puzzlebench::cli {
namespace {

ExitCode list_backends(const Arguments& flags) {
  const Format format = format_in(flags);
  bench::Records records{{"backend", "status", "detail"}, {}};
  std::vector<std::vector<std::string>> rows;
  for (const Backend backend : all_backends) {
    const Availability found = probe(backend, flags.count<int>("device"));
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
  program.add("backends", "Show what can run here, and why not",
              {option::device(), option::format()}, list_backends);
}

}  // namespace puzzlebench::cli
