// SIMD sources are compiled once per instruction set (cmake/InstructionSets.cmake). Each copy
// exports a table of functions from a namespace named for its set, and one is chosen at run time.
#pragma once

#include <cstdint>
#include <vector>

#include "cpu/common/names.hpp"

namespace puzzlebench {

/// `portable` is whatever the compiler targets by default: NEON on aarch64, and emulated vectors
/// on x86-64. `avx512` includes the byte and bit instructions that came with Ice Lake and Zen 4.
enum class InstructionSet : std::uint8_t { portable, sse4, avx2, avx512 };

inline constexpr Names<InstructionSet, 4> instruction_set_names{
    "instruction set", {"portable", "sse4", "avx2", "avx512"}};

/// The sets that this build has and this processor runs, slowest first.
[[nodiscard]] const std::vector<InstructionSet>& supported_instruction_sets();

[[nodiscard]] inline InstructionSet best_instruction_set() {
  return supported_instruction_sets().back();
}

/// Throws UnavailableError, with the reason, unless `set` is one of those.
void require_instruction_set(InstructionSet set);

}  // namespace puzzlebench

/// Declares every copy of `const Table kernels`, and `kernels_for(InstructionSet)` to choose one.
/// `widest` is `avx2` or `avx512`, and its copy serves any wider set too.
#ifdef __x86_64__
#define PUZZLEBENCH_DECLARE_KERNELS_UP_TO(widest, Table)                    \
  namespace portable {                                                      \
  extern const Table kernels;                                               \
  }                                                                         \
  namespace sse4 {                                                          \
  extern const Table kernels;                                               \
  }                                                                         \
  namespace avx2 {                                                          \
  extern const Table kernels;                                               \
  }                                                                         \
  namespace widest {                                                        \
  extern const Table kernels;                                               \
  }                                                                         \
  inline const Table& kernels_for(InstructionSet set) {                     \
    if (set >= InstructionSet::widest) return widest::kernels;              \
    if (set == InstructionSet::avx2) return avx2::kernels;                  \
    return set == InstructionSet::sse4 ? sse4::kernels : portable::kernels; \
  }
#else
#define PUZZLEBENCH_DECLARE_KERNELS_UP_TO(widest, Table) \
  namespace portable {                                   \
  extern const Table kernels;                            \
  }                                                      \
  inline const Table& kernels_for(InstructionSet /*set*/) { return portable::kernels; }
#endif

#define PUZZLEBENCH_DECLARE_KERNELS(Table) PUZZLEBENCH_DECLARE_KERNELS_UP_TO(avx2, Table)
