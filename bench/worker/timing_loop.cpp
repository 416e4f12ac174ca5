#include "bench/worker/timing_loop.hpp"

#include <exception>
#include <stdexcept>
#include <vector>

#include <benchmark/benchmark.h>

#include "cpu/common/open_device.hpp"

namespace puzzlebench::bench {
namespace {

class SampleReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const auto calls = static_cast<double>(run.iterations);
      sample = {static_cast<std::uint64_t>(run.iterations), run.real_accumulated_time / calls,
                run.cpu_accumulated_time / calls};
    }
  }

  Sample sample;
};

}  // namespace

void call_once(Batch& batch, const Control& control) {
  batch.solve(control);
  // A call on the host allocates and frees its memory, so a call on a device does too.
  if (control.device) control.device->release_memory();
}

Sample time_calls(Batch& batch, std::uint64_t calls, const Control& control) {
  std::exception_ptr thrown;
  const auto loop = [&](benchmark::State& state) {
    try {
      for ([[maybe_unused]] const auto call : state) call_once(batch, control);
    } catch (...) {
      thrown = std::current_exception();
      state.SkipWithError("the solver threw");
    }
  };
  // The default clock is the main thread's CPU time, which would flatter a parallel solver.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns the benchmark.
  benchmark::RegisterBenchmark("trial", loop)
      ->Iterations(static_cast<benchmark::IterationCount>(calls))
      ->Repetitions(1)
      ->UseRealTime()
      ->MeasureProcessCPUTime();
  SampleReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter, "trial");
  benchmark::ClearRegisteredBenchmarks();
  if (thrown) std::rethrow_exception(thrown);
  if (reporter.sample.calls != calls)
    throw std::runtime_error("Google Benchmark did not run the timing loop");
  return reporter.sample;
}

}  // namespace puzzlebench::bench
