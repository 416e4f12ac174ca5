#include <memory>

#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/terminal.hpp"

namespace puzzlebench::cli {
namespace {

struct BackendsFlags {
  Word device;
  Word format;
};

ExitCode list_backends(const BackendsFlags& flags) {
  const Format format = parse_format(flags.format);
  bench::Records records{{"backend", "status", "detail"}, {}};
  std::vector<std::vector<std::string>> rows;
  for (const Backend backend : all_backends) {
    const Availability found = probe(backend, parse_device(flags.device));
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
  const auto flags = std::make_shared<BackendsFlags>();
  add_device_option(command, flags->device);
  add_format_option(command, flags->format);
  command.on_run([flags] { return list_backends(*flags); });
}

}  // namespace puzzlebench::cli
