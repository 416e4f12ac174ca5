#include "cli/program.hpp"

#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include "bench/worker/job.hpp"
#include "bench/worker/worker.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cpu/common/errors.hpp"

namespace puzzlebench::cli {
namespace {

void add_commands(const Command& program, const bench::Catalogue& catalogue) {
  add_run(program, catalogue);
  add_compare(program);
  add_report(program);
  add_datasets(program);
  add_list(program);
  add_backends(program);
  add_selftest(program, catalogue);
  add_brainvita(program);
  add_samegame(program);
  add_sliding(program);
  add_holmes(program);
  add_zuma(program);
  add_twice_largest(program);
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
  setenv("CUDA_MODULE_LOADING", "EAGER",
         0);  // NOLINT(concurrency-mt-unsafe): no other thread reads it.
  static_cast<void>(
      std::signal(SIGXFSZ, [](int) {}));  // A file-size limit then reads as a full disk does.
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
      add_commands(program, catalogue);
    });
  }));
}

}  // namespace puzzlebench::cli
