// The reduction beside a plain sum of the same values, which shows what the memory can deliver.
// Unlike the other micro-benchmarks, these use every core.
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include <benchmark/benchmark.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include "cpu/twice_largest/generate.hpp"
#include "cpu/twice_largest/solve.hpp"

namespace puzzlebench::twice_largest {
namespace {

const std::vector<std::int64_t>& long_list() {
  static const std::vector<std::int64_t> values = [] {
    std::vector<std::int64_t> made(100'000'000);
    const RandomList list(made.size(), 1);
    for (std::size_t i = 0; i < made.size(); ++i) made[i] = list[i];
    return made;
  }();
  return values;
}

std::int64_t plain_sum(const std::vector<std::int64_t>& values) {
  return tbb::parallel_reduce(
      tbb::blocked_range(values.begin(), values.end()), std::int64_t{0},
      [](const auto& range, std::int64_t sum) {
        return std::accumulate(range.begin(), range.end(), sum);
      },
      std::plus{});
}

void read_long_list(benchmark::State& state, bool sums) {
  const std::vector<std::int64_t>& values = long_list();
  for ([[maybe_unused]] const auto iteration : state)
    benchmark::DoNotOptimize(sums ? plain_sum(values) : solve(values));
  state.SetBytesProcessed(state.iterations() * std::ssize(values) * 8);
}

BENCHMARK_CAPTURE(read_long_list, top_two, false)->Name("twice-largest/top-two")->UseRealTime();
BENCHMARK_CAPTURE(read_long_list, sum, true)->Name("twice-largest/plain-sum")->UseRealTime();

}  // namespace
}  // namespace puzzlebench::twice_largest
