// Adds back ends of its own to Twice Largest: is the largest value at least twice every other?
#include <algorithm>
#include <cstdint>
#include <execution>
#include <vector>

#include <puzzlebench/harness.hpp>

#include "kernel.hpp"

namespace {

namespace pb = puzzlebench;
using List = std::vector<std::int64_t>;

/// The standard library runs these on oneTBB, with the threads that the harness has chosen.
std::int64_t solve_on_cores(const List& values, const pb::bench::SolverCall& /*call*/) {
  const auto largest = std::max_element(std::execution::par, values.begin(), values.end());
  const auto is_rival = [&](std::int64_t value) {
    return value != *largest && value > *largest >> 1;
  };
  return std::any_of(std::execution::par, values.begin(), values.end(), is_rival)
             ? -1
             : largest - values.begin();
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it throws only if a name below is wrong.
int main(int argc, char** argv) {
  pb::Harness harness("own-backend");
  harness.add_backend<List, std::int64_t>("twice-largest", "solve", "my-tbb", solve_on_cores);
#ifdef HAS_CUDA
  const auto solve = [](const List& values, const pb::bench::SolverCall& call) {
    return solve_on_card(values, call.times.transfer_s, call.times.kernel_s);
  };
  const auto start = [](int index) {
    const Card card = start_card(index);
    if (card.name.empty()) throw pb::UnavailableError("CUDA finds no such GPU");
    return pb::device::Gpu{card.name, card.driver, card.memory_bytes};
  };
  harness.add_backend<List, std::int64_t>("twice-largest", "solve", "my-cuda", solve, start);
#endif
  return harness.run(argc, argv);
}
