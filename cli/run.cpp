#include <algorithm>
#include <exception>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "bench/report/tables.hpp"
#include "bench/report/wording.hpp"
#include "bench/run/runner.hpp"
#include "bench/run/sweep.hpp"
#include "bench/suite/library.hpp"
#include "cli/commands.hpp"
#include "cli/compare.hpp"
#include "cli/results_table.hpp"
#include "cli/solver_flags.hpp"
#include "cli/terminal.hpp"
#include "cpu/common/interrupt.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

using bench::Run;
using bench::RunFolder;
using bench::Status;

struct RunFlags {
  Word suite;
  Word filter;
  Word backends;
  Word device;
  Word threads;
  Word algorithm;
  Word time_limit;
  Word budget;
  Word memory_limit;
  Word out;
  Word format;
  Word against;
  Word threshold;
  Word contenders;
  Word timing;
  Word sizes;
  std::vector<std::string> sweeps;
  bool check = false;
  bool resume = false;
};

struct Interrupted : std::exception {};

/// A name that is no back end's is taken for a contender's, which the plan checks.
void choose_backends(bench::Selection& selection, const std::string& list) {
  selection.backends.clear();
  std::vector<std::string> contenders;
  for (const std::string& name : split_names(list, {})) {
    const bench::Variant variant = bench::Variant::with_label(name);
    if (variant.is(variant.backend)) {
      selection.backends.push_back(variant.backend);
    } else {
      contenders.push_back(name);
    }
  }
  selection.contenders = contenders.empty() ? std::nullopt : std::optional(contenders);
}

/// `selection`, with whatever the flags change.
bench::Selection with_flags(bench::Selection selection, const RunFlags& flags) {
  if (flags.suite) selection.suite = bench::absolute_suite_name(*flags.suite);
  if (flags.filter) selection.filter = flags.filter;
  if (flags.algorithm) selection.algorithm = flags.algorithm;
  if (flags.backends) choose_backends(selection, *flags.backends);
  if (flags.timing) selection.timing = bench::timed_names.parse(*flags.timing);
  if (flags.contenders) selection.contender_file = std::filesystem::absolute(*flags.contenders);
  if (flags.against) {
    const bool is_on_path =
        flags.against->find('/') == std::string::npos && !std::filesystem::exists(*flags.against);
    selection.against =
        is_on_path ? *flags.against : std::filesystem::absolute(*flags.against).string();
  }
  if (flags.sizes || !flags.sweeps.empty()) {
    selection.sweeps = flags.sweeps;
    if (flags.sizes)
      selection.sweeps->push_back(fmt::format("{}={}", bench::sizes_key, *flags.sizes));
  }
  if (flags.device) selection.device = parse_device(flags.device);
  if (flags.threads) {
    selection.threads.clear();
    for (const auto count : split(*flags.threads, ','))
      selection.threads.push_back(parse_threads(count));
  }
  return selection;
}

bench::Limits with_flags(bench::Limits limits, const RunFlags& flags) {
  if (flags.time_limit) limits.time_limit_s = parse_seconds(*flags.time_limit, "--time-limit");
  if (flags.budget) limits.budget_s = parse_seconds(*flags.budget, "--budget");
  if (flags.memory_limit) limits.memory_limit = parse_bytes(*flags.memory_limit, "--memory-limit");
  return limits;
}

struct Prepared {
  Run run;
  bench::Plan plan;
  RunFolder folder;
};

Prepared begin_run(const RunFlags& flags, const bench::Catalogue& catalogue) {
  Run run;
  run.selection.suite = bench::default_suite;
  run.selection = with_flags(run.selection, flags);
  run.limits = with_flags(run.limits, flags);
  run.machine = bench::this_machine();
  bench::Plan plan = make_plan(run.selection, catalogue);
  run.suite_name = plan.suite_name;
  RunFolder folder =
      flags.out ? RunFolder::create(*flags.out) : RunFolder::create_dated(plan.suite_name);
  return {std::move(run), std::move(plan), std::move(folder)};
}

Prepared resume_run(const std::filesystem::path& path, const RunFlags& flags,
                    const bench::Catalogue& catalogue) {
  RunFolder folder = RunFolder::open(path);
  Run run = folder.load();
  if (with_flags(run.selection, flags) != run.selection) {
    throw InputError(
        fmt::format("the run in {} began with another suite, or other flags that choose its rows; "
                    "leave those out to resume it",
                    printable(path.string())));
  }
  if (run.complete) return {std::move(run), {}, std::move(folder)};
  run.limits = with_flags(run.limits, flags);
  bench::Plan plan = make_plan(run.selection, catalogue);
  check_can_resume(run, plan);
  return {std::move(run), std::move(plan), std::move(folder)};
}

Prepared prepare(const RunFlags& flags, const bench::Catalogue& catalogue) {
  if (!flags.resume) return begin_run(flags, catalogue);
  if (flags.out) {
    if (RunFolder::holds_run(*flags.out)) return resume_run(*flags.out, flags, catalogue);
    // A run may have been killed before it wrote anything.
    tell(fmt::format("there is no run to resume in {}, so this is a new one",
                     printable(*flags.out)));
    return begin_run(flags, catalogue);
  }
  if (const auto path = RunFolder::newest_unfinished()) return resume_run(*path, flags, catalogue);
  throw InputError(fmt::format("there is no unfinished run in {}/; name its folder with --out",
                               bench::default_runs_folder));
}

/// Returns false if the user stopped it.
bool measure(Prepared& prepared) {
  ProgressBar bar;
  const bench::RunObserver observer{.on_progress =
                                        [&](double fraction, const bench::Job& job) {
                                          if (was_interrupted()) throw Interrupted();
                                          bar.show(fraction, describe(job.spec.name, job.variant));
                                        },
                                    .on_warning =
                                        [&](const std::string& warning) {
                                          bar.erase();
                                          tell("warning: " + warning);
                                        }};
  try {
    complete_run(prepared.run, prepared.plan, prepared.folder, observer);
    return true;
  } catch (const Interrupted&) {
    return false;
  }
}

/// Says which targets the default back end missed, and returns whether it met them all. With none
/// to meet and no other build, a check could not fail, and so it does.
bool check_targets(const Run& run) {
  bool all_met = true;
  bool has_judged = run.selection.against.has_value();
  for (const bench::Row& row : run.rows) {
    if (!row.variant.is(default_backend)) continue;
    has_judged = has_judged || (row.target_s && row.status != Status::skipped);
    if (meets_target(row).value_or(true)) continue;
    tell(fmt::format("{} missed its target of {}", printable(describe(row)),
                     format_seconds(row.target_s.value_or(0))));
    all_met = false;
  }
  if (!has_judged)
    tell(
        "--check found nothing to judge: no case that ran has a target_s, and there is no "
        "--against");
  return all_met && has_judged;
}

ExitCode exit_code_of(const Run& run) {
  const auto has = [&](Status status) {
    return std::ranges::count(run.rows, status, &bench::Row::status) > 0;
  };
  if (has(Status::wrong) || has(Status::crashed) || has(Status::failed)) return ExitCode::failed;
  return has(Status::timeout) || has(Status::out_of_memory) || !has(Status::ok)
             ? ExitCode::limited
             : ExitCode::answered;
}

ExitCode run_suite(const RunFlags& flags, const bench::Catalogue& catalogue) {
  const Format format = parse_format(flags.format);
  const double threshold = parse_threshold(flags.threshold);
  if (flags.check && flags.backends && !flags.against &&
      std::ranges::count(with_flags(bench::Selection{}, flags).backends, default_backend) == 0) {
    throw InputError(fmt::format("--check judges the {} back end, which --backend leaves out",
                                 backend_names[default_backend]));
  }
  Prepared prepared = prepare(flags, catalogue);
  const Run& run = prepared.run;
  const std::string folder = printable(prepared.folder.path().string());
  catch_interrupts();
  try {
    prepared.folder.save(run);
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
  if (!run.complete && !measure(prepared)) {
    tell(fmt::format(
        "interrupted; the finished rows are saved. To go on:\n  puzzlebench run --resume --out {}",
        folder));
    die_of_interrupt();
  }

  const bench::Comparison comparison = compare(pair_rivals(run), /*is_one_run=*/true, threshold);
  if (format == Format::text) {
    print(format_results(run));
    if (!comparison.pairs.empty()) {
      print(fmt::format("\nB beside {}:\n{}",
                        run.selection.against ? "the other build" : "the cpu back end",
                        format_comparison(comparison)));
    }
    print(fmt::format("Saved in {}\n", folder));
  } else {
    print(summary_table(run), format);
    tell("saved in " + folder);
  }
  if (const auto& why = prepared.plan.no_gpu) {
    tell(
        fmt::format("there are no cuda rows ({}); with a GPU, `puzzlebench run backends` sets it "
                    "beside the CPU",
                    printable(*why)));
  }
  const bool is_slower = flags.check && run.selection.against && !check_comparison(comparison);
  return (flags.check && !check_targets(run)) || is_slower ? ExitCode::failed : exit_code_of(run);
}

}  // namespace

void add_run(const Command& program, const bench::Catalogue& catalogue) {
  const Command command = program.subcommand("run", "Measure a suite and write its reports");
  const auto flags = std::make_shared<RunFlags>();
  command.option("SUITE", "", flags->suite, "A suite, a .toml file or a case (default: targets)");
  command.option("--filter", "REGEX", flags->filter, "Only the cases in whose name this is found");
  command.option(
      "--backend", "A,B", flags->backends,
      "Back ends, and any contenders (default: the suite's, or reference, cpu and any GPU)");
  add_device_option(command, flags->device);
  command.option("--threads", "1,2", flags->threads, "Thread counts (default: every core)");
  command.option("--sizes", "A,B", flags->sizes, "Run each generated case at these sizes");
  command.option("--sweep", "KEY=A,B", flags->sweeps, "The same for any option of the cases");
  command.option("--algorithm", "NAME", flags->algorithm,
                 "For every back end but reference (default: auto)");
  command.option("--time-limit", "SECONDS", flags->time_limit,
                 "For one call (default: the case's, or 60)");
  command.option("--budget", "SECONDS", flags->budget,
                 "For sampling one row (default: the case's, or 3)");
  command.option("--memory-limit", "SIZE", flags->memory_limit,
                 "For one worker (default: the free memory)");
  command.option("--against", "PROGRAM", flags->against,
                 "Take turns with another build, and compare");
  add_threshold_option(command, flags->threshold);
  command.option("--contenders", "FILE", flags->contenders,
                 "Race the [[contender]] programs of this file too");
  command.option("--timing", "NAME", flags->timing,
                 "call, or process (default where there is a contender)");
  command.option("--out", "DIR", flags->out, "A new or empty folder (default: runs/TIME-SUITE)");
  add_format_option(command, flags->format);
  command.flag("--check", flags->check,
               "Exit 1 if the cpu back end misses a target, or is slower than --against");
  command.flag("--resume", flags->resume, "Complete the run in --out, or the last unfinished one");
  command.on_run([flags, &catalogue] { return run_suite(*flags, catalogue); });
}

}  // namespace puzzlebench::cli
