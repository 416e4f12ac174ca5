// The commands that every game has, made from its description.
#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/solver_host.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/system/interrupt.hpp"

namespace puzzlebench::cli {
namespace {

using bench::Workload;

bench::Batch* open_batch(const Workload& workload, const Arguments& options, SolverHost& host) {
  const bench::Synopsis& synopsis = *workload.synopsis;
  if (synopsis.algorithms.empty() && host.variant.algorithm != "auto")
    throw InputError("this command has only the algorithm auto");
  // A game with a time limit of its own keeps to it, and does not give up when it ends.
  if (std::ranges::count(synopsis.options, "time-limit", &bench::Option::name) > 0)
    host.time_limit_s.reset();
  // It is never freed, since that would take a long batch as long as solving it on many cores.
  static bench::Batch* volatile batch = nullptr;
  batch = workload.open(options, host.variant, host.console).release();
  return batch;
}

ExitCode solve_command(const Workload& workload, const Arguments& options) {
  SolverHost host(options, workload.added_backends);
  bench::Batch* const batch = open_batch(workload, options, host);
  if (const auto* added = workload.backend_for(host.variant); added != nullptr && added->start_gpu)
    added->start_gpu(options.count<int>("device"));
  with_threads(host.variant.threads, [&] { batch->load(options.text("FILE")); });
  batch->print_early();
  const bool is_anytime = workload.synopsis->is_anytime ||
                          host.variant.algorithm == workload.synopsis->anytime_algorithm;
  if (is_anytime) catch_interrupts();
  host.run(batch->timing, [&](Control control) {
    if (is_anytime) control.stop_requested = was_interrupted;
    batch->solve(control);
  });
  if (is_anytime) release_interrupts();
  const bool is_complete = batch->print_answers();
  host.console.flush();
  return is_complete ? ExitCode::answered : ExitCode::limited;
}

/// The harness times this command as a process, and skips a case that the back end cannot take.
ExitCode solve_for_harness(const Workload& workload, const Arguments& options) {
  try {
    return solve_command(workload, options);
  } catch (const UnavailableError& error) {
    print_message(error.what());
    return static_cast<ExitCode>(bench::exit_if_unavailable);
  }
}

ExitCode verify_command(const Workload& workload, const Arguments& options) {
  bench::InputFile file = options.text("FILE");
  bench::InputFile answers = options.text("ANSWER");
  const bool is_named = options.given().contains(workload.synopsis->input_option);
  if (is_named && !answers) std::swap(file, answers);  // A named problem needs no FILE.
  if (!file && !is_named)
    throw InputError("give the input's FILE, and the ANSWER as a file or on standard input");
  if (file == "-" && answers.value_or("-") == "-")
    throw InputError("only one of FILE and ANSWER can be standard input");

  SolverHost host(options);
  bench::Batch* const batch = open_batch(workload, options, host);
  with_threads(host.variant.threads, [&] { batch->load(file); });
  std::vector<bench::Judgement> judgements;
  host.run(batch->timing,
           [&](const Control& limits) { judgements = batch->verify(answers, limits); });
  const Format format = format_in(options);
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    const bench::Judgement& found = judgements[i];
    const bench::Record record = found.record.is_null()
                                     ? bench::Record{{"right", found.is_right},
                                                     {"best", bench::or_null(found.is_best)},
                                                     {"verdict", found.words}}
                                     : found.record;
    if (format == Format::text) {
      if (judgements.size() > 1)
        host.console.print(fmt::format("{} {}: ", workload.synopsis->instance, i + 1));
      host.console.print(found.words + '\n');
    } else {
      host.console.print(format == Format::json
                             ? bench::json_line(record)
                             : to_csv(bench::table_of_record(record), {.has_header = i == 0}));
    }
  }
  host.console.flush();
  return std::ranges::all_of(judgements, &bench::Judgement::is_right) ? ExitCode::answered
                                                                      : ExitCode::failed;
}

ExitCode generate_command(const Workload& workload, const Arguments& options) {
  SolverHost host(options);
  open_batch(workload, options, host)->print_generated();
  host.console.flush();
  return ExitCode::answered;
}

}  // namespace

void add_game_commands(const Command& game, const Workload& workload) {
  const bench::Synopsis& synopsis = *workload.synopsis;
  std::vector<std::string> added(workload.added_backends.size());
  std::ranges::transform(workload.added_backends, added.begin(), &bench::AddedBackend::name);
  const Options rows = synopsis.all_options(added);
  game.add(synopsis.name, synopsis.help, rows, [&](const Arguments& options) {
    return (options.flag(bench::for_harness_flag) ? solve_for_harness : solve_command)(workload,
                                                                                       options);
  });
  if (!synopsis.verify_help.empty())
    game.add("verify", synopsis.verify_help, rows,
             std::bind_front(verify_command, std::cref(workload)), use::verify);
  if (!synopsis.generate_help.empty())
    game.add("generate", synopsis.generate_help, rows,
             std::bind_front(generate_command, std::cref(workload)), use::generate);
}

}  // namespace puzzlebench::cli
