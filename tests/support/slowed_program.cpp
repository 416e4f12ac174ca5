// puzzlebench with every timed call made slower, for calibrating `compare`. PUZZLEBENCH_SLOWDOWN
// gives the percentage, which is 10 by default.
//
// The linker sends the worker's calls of `time_calls` here. TIME_CALLS is that function's symbol.
#include "bench/worker/timing_loop.hpp"
#include "cli/program.hpp"

namespace puzzlebench::bench {

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs them.
Sample real_time_calls(Batch&, std::uint64_t, const Control&) asm("__real_" TIME_CALLS);
Sample slowed_time_calls(Batch& batch, std::uint64_t calls,
                         const Control& control) asm("__wrap_" TIME_CALLS);
// NOLINTEND(misc-use-internal-linkage)

Sample slowed_time_calls(Batch& batch, std::uint64_t calls, const Control& control) {
  static const double share =
      to_real(environment_variable("PUZZLEBENCH_SLOWDOWN")).value_or(10) / 100;
  Sample sample = real_time_calls(batch, calls, control);
  const auto start = Clock::now();
  while (seconds_since(start) < share * sample.wall_s * static_cast<double>(calls)) {
  }
  sample.wall_s += seconds_since(start) / static_cast<double>(calls);
  return sample;
}

}  // namespace puzzlebench::bench

int main(int argc, char** argv) {
  return puzzlebench::cli::run_program(argc, argv, puzzlebench::bench::built_in_games());
}
