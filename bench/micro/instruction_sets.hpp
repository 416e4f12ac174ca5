#pragma once

#include <benchmark/benchmark.h>

#include "cpu/common/instruction_set.hpp"

namespace puzzlebench::bench {

/// Has a benchmark run once for each instruction set that the processor has.
/// Google Benchmark's releases name the argument's type differently.
inline constexpr auto on_each_instruction_set = [](auto* benchmark) {
  for (const InstructionSet set : supported_instruction_sets())
    benchmark->Arg(static_cast<int>(set));
  benchmark->ArgName("isa")->Unit(benchmark::kMillisecond);
};

/// The set that such a run is for. It labels the run with its name.
[[nodiscard]] inline InstructionSet instruction_set_of(benchmark::State& state) {
  const auto set = static_cast<InstructionSet>(state.range(0));
  state.SetLabel(instruction_set_names[set]);
  return set;
}

}  // namespace puzzlebench::bench
