#include "cli/program.hpp"

#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/worker/job.hpp"
#include "bench/worker/worker.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cpu/common/errors.hpp"

namespace puzzlebench::cli {
namespace {

/// Defining every command adds to the start-up time, so `first_word` chooses one if it can.
void add_commands(const Command& program, std::string_view first_word,
                  const bench::Catalogue& catalogue) {
  if (first_word == "--version") return;
  const std::vector<std::pair<std::string_view, std::function<void(const Command&)>>> commands{
      {"run", [&](const Command& parent) { add_run(parent, catalogue); }},
      {"compare", add_compare},
      {"report", add_report},
      {"datasets", add_datasets},
      {"list", add_list},
      {"backends", add_backends},
      {"selftest", [&](const Command& parent) { add_selftest(parent, catalogue); }},
      {"brainvita", add_brainvita},
      {"samegame", add_samegame},
      {"sliding", add_sliding},
      {"holmes", add_holmes},
      {"zuma", add_zuma},
      {"twice-largest", add_twice_largest}};
  for (const auto& [name, add] : commands) {
    if (name != first_word) continue;
    add(program);
    return;
  }
  for (const auto& [name, add] : commands) add(program);
  add_manual(program);
  program.hidden_subcommand(bench::worker_command).on_run([&catalogue] {
    serve_job(catalogue);
    return ExitCode::answered;
  });
}

ExitCode explain(const char* cause, ExitCode code) {
  tell(cause);
  return code;
}

}  // namespace

ExitCode run_and_explain(const std::function<ExitCode()>& work) {
  // CUDA would otherwise load each kernel at its first launch, inside a timed call.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads it.
  setenv("CUDA_MODULE_LOADING", "EAGER", 0);
  // A file-size limit then reads as a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, [](int) {}));
  try {
    return work();
  } catch (const InputError& error) {
    return explain(error.what(), ExitCode::bad_input);
  } catch (const LimitError& error) {
    return explain(error.what(), ExitCode::limited);
  } catch (const std::bad_alloc&) {
    return explain("the job needs more memory than the system will give", ExitCode::limited);
  } catch (const std::exception& error) {
    return explain(error.what(), ExitCode::failed);
  }
}

int run_program(int argc, const char* const* argv, const bench::Catalogue& catalogue) {
  return static_cast<int>(run_and_explain([&] {
    return Command::parse_and_run("puzzlebench", argc, argv, [&](const Command& program) {
      add_commands(program, argc > 1 ? argv[1] : "", catalogue);
    });
  }));
}

}  // namespace puzzlebench::cli
