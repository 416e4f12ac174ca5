#include <algorithm>

#include <fmt/format.h>

#include "bench/analysis/wording.hpp"
#include "bench/run/plan.hpp"
#include "bench/worker/calls.hpp"
#include "bench/worker/timing_loop.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::cli {
namespace {

/// The one row that the flags choose, as a run would plan it.
bench::Job job_in(const Arguments& flags, const bench::Games& games) {
  if (!flags.has("CASE"))
    throw InputError("name a case from `puzzlebench list`, or a suite and its case with --filter");
  bench::Selection selection;
  selection.suite = flags.list("CASE")[0];
  selection.filter = flags.text("filter");
  selection.algorithm = flags.text("algorithm");
  selection.instruction_sets = flags.text("instruction-set");
  selection.timing = bench::Timed::call;
  selection.threads = {flags.has("threads") ? flags.count<int>("threads") : hardware_threads()};
  if (flags.has("set")) selection.sweeps = flags.list("set");
  const auto chosen = bench::Variant::with_label(flags.text("backend").value_or(""));
  if (chosen.is(chosen.backend)) {
    selection.backends = {chosen.backend};
  } else {
    selection.contenders = {chosen.label()};
  }
  const bench::Plan plan = make_plan(selection, games);
  if (plan.cases.size() > 1)
    throw InputError(fmt::format("{} has {} cases; choose one with --filter",
                                 quote(plan.suite_name), plan.cases.size()));
  const bench::PlannedCase& planned = plan.cases[0];
  if (planned.variants.size() > 1)
    throw InputError(
        fmt::format("the case has {} rows, from {} to {}; choose one with --set or --algorithm",
                    planned.variants.size(), quote(planned.variants.front().setting),
                    quote(planned.variants.back().setting)));
  if (planned.spec.missing) throw UnavailableError(*planned.spec.missing);
  const bench::Variant& variant = planned.variants[0];
  return {
      .spec = case_for(planned.spec, variant),
      .variant = variant,
      .memory_limit =
          flags.bytes("memory-limit")
              .value_or(planned.spec.memory_limit.value_or(usual_memory_limit(variant.backend))),
      .device = flags.count<int>("device")};
}

ExitCode profile(const Arguments& flags, const bench::Games& games) {
  const bench::Job job = job_in(flags, games);
  const bench::Workload& workload = workload_for(games, job.spec);
  bench::Outcome found;
  with_threads(job.variant.threads, [&] {
    const bench::StartedBackend started(workload, job);
    const auto batch = ready_batch(workload, job.spec, job.variant, started.control);
    batch->reset(1);
    call_once(*batch, started.control);
    found = batch->check(0);
    confirm(found, workload, job.spec, job.variant);
  });
  const std::string row = printable(describe(job.spec.name, job.variant));
  if (found.fault) {
    print_message(fmt::format("{} is wrong: {}", row, printable(*found.fault)));
    return ExitCode::failed;
  }
  print(fmt::format("{}: {}, verified by {}\n", row, printable(found.answer),
                    bench::verified_by_names[found.verified_by]));
  return ExitCode::answered;
}

}  // namespace

void add_profile(const Command& program, const bench::Games& games) {
  program.add(
      "profile", "Make one verified call in this process, for ncu, nsys or perf to wrap",
      {option::text("CASE", "", "A case, or a suite or .toml file with --filter"),
       option::text("filter", "REGEX", "The case in whose name this is found"),
       option::text("backend", "NAME", "The back end", use::solve, "cpu"), option::device(),
       option::threads(), option::text("algorithm", "NAME", "The algorithm (default: the case's)"),
       option::text("instruction-set", "NAME", "For cpu (default: the best here)"),
       option::list("set", "KEY=VALUE", "Give one of the case's options this value"),
       option::bytes("memory-limit", "Such as 512M (default: the free memory)")},
      [&games](const Arguments& flags) { return profile(flags, games); });
}

}  // namespace puzzlebench::cli
