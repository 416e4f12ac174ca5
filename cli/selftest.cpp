#include "bench/selftest.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "bench/suite/library.hpp"
#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::cli {
namespace {

struct SelfTestFlags {
  Word suite;
  Word backends;
  Word device;
  Word threads;
  Word format;
};

void print_checks(const std::vector<bench::Check>& checks, Format format) {
  bench::Records records{{"case", "backend", "status", "inputs", "reason"}, {}};
  std::vector<std::vector<std::string>> rows;
  std::string reasons;
  for (const bench::Check& check : checks) {
    const std::string backend = backend_names[check.backend];
    const std::string status = bench::status_names[check.status];
    records.rows.push_back(
        {check.case_name, backend, status, static_cast<std::uint64_t>(check.inputs), check.reason});
    rows.push_back({check.case_name, backend, status, std::to_string(check.inputs)});
    if (!check.reason.empty())
      reasons +=
          format_paragraph(fmt::format("{} on {}: {}", check.case_name, backend, check.reason));
  }
  if (format != Format::text) {
    print(records, format);
    return;
  }
  print(format_table({{.title = "case", .may_shrink = true},
                      {"back end"},
                      {"status"},
                      {.title = "inputs", .right_aligned = true}},
                     rows) +
        (reasons.empty() ? "" : '\n' + reasons));
}

ExitCode self_test(const SelfTestFlags& flags, const bench::Catalogue& catalogue) {
  const Format format = parse_format(flags.format);
  const std::vector<Backend> backends =
      flags.backends ? parse_backends(*flags.backends)
                     : std::vector{Backend::cpu, Backend::thrust, Backend::cuda};
  const int device = parse_device(flags.device);
  const bench::Suite suite =
      flags.suite ? bench::load_suite(*flags.suite) : bench::self_test_suite();
  std::vector<bench::Check> checks;
  with_threads(flags.threads ? parse_threads(*flags.threads) : hardware_threads(), [&] {
    ProgressBar bar;
    checks = self_test(suite, catalogue, backends, device,
                       [&](double fraction) { bar.show(fraction, "checking"); });
  });
  print_checks(checks, format);
  if (std::ranges::count(backends, Backend::cuda) > 0) {
    if (const Availability gpu = probe(Backend::cuda, device); gpu.available)
      tell("cuda ran on " + printable(gpu.detail));
  }
  const auto has = [&](bench::Status status) {
    return std::ranges::count(checks, status, &bench::Check::status) > 0;
  };
  if (has(bench::Status::wrong) || has(bench::Status::failed)) return ExitCode::failed;
  return flags.backends && has(bench::Status::skipped) ? ExitCode::limited : ExitCode::answered;
}

}  // namespace

void add_selftest(const Command& program, const bench::Catalogue& catalogue) {
  const Command command =
      program.subcommand("selftest", "Check every workload against known answers or the reference");
  const auto flags = std::make_shared<SelfTestFlags>();
  command.option("SUITE", "", flags->suite, "Check this suite's cases, and not the usual ones");
  command.option("--backend", "A,B", flags->backends, "Back ends (default: all that can run)");
  add_device_option(command, flags->device);
  command.option("--threads", "N", flags->threads, "Threads to use (default: every core)");
  add_format_option(command, flags->format);
  command.on_run([flags, &catalogue] { return self_test(*flags, catalogue); });
}

}  // namespace puzzlebench::cli
