#include "cpu/common/instruction_set.hpp"

namespace puzzlebench {
namespace {

/// Tests the features that Highway switches on for each set.
std::vector<InstructionSet> detect() {
  std::vector<InstructionSet> sets{InstructionSet::portable};
#ifdef __x86_64__
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt") ||
      !__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("aes")) {
    return sets;
  }
  sets.push_back(InstructionSet::sse4);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    sets.push_back(InstructionSet::avx2);
  }
#endif
  return sets;
}

}  // namespace

const std::vector<InstructionSet>& supported_instruction_sets() {
  static const std::vector<InstructionSet> sets = detect();
  return sets;
}

void require_instruction_set(InstructionSet set) {
  if (set <= best_instruction_set()) return;
  const std::string name = instruction_set_names[set];
  throw UnavailableError(set == InstructionSet::avx512 ? "this build has no " + name + " code"
                                                       : "this processor lacks " + name);
}

}  // namespace puzzlebench
