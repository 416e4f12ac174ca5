#include "cpu/common/backend.hpp"

#include <fmt/core.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/instruction_set.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench {

Availability probe(Backend backend) {
  switch (backend) {
    case Backend::reference:
      return {true, "plain code on one thread"};
    case Backend::cpu:
      return {true, fmt::format("{} vectors, oneTBB on {} threads",
                                instruction_set_names[best_instruction_set()], hardware_threads())};
    case Backend::thrust:
    case Backend::cuda:
      break;
  }
  return {false, "not built: this version has no device pipelines"};
}

void require_available(Backend backend) {
  if (backend == Backend::reference || backend == Backend::cpu) return;
  const Availability found = probe(backend);
  if (found.available) return;
  throw UnavailableError(
      fmt::format("the {} back end is unavailable ({})", backend_names[backend], found.detail));
}

}  // namespace puzzlebench
