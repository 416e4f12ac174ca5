#include "cpu/common/backend.hpp"

#include <fmt/format.h>

#include "cpu/common/instruction_set.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"
#include "kernels/device/context.hpp"

namespace puzzlebench {

void require_host(Backend backend, std::string_view game) {
  if (is_device(backend))
    throw UnavailableError(
        fmt::format("the {} back end does not have {}", backend_names[backend], game));
}

Availability probe(Backend backend, int device_index) {
  switch (backend) {
    case Backend::reference:
      return {true, "plain code on one thread"};
    case Backend::cpu:
      return {true, fmt::format("{} vectors, oneTBB on {} threads",
                                instruction_set_names[best_instruction_set()], hardware_threads())};
    case Backend::thrust:
      return {true, fmt::format("the GPU's code on the CPU, through oneTBB on {} threads",
                                hardware_threads())};
    case Backend::cuda:
      break;
  }
  try {
    const device::Gpu gpu = device::on_cuda::describe(device_index);
    return {true, fmt::format("device {}: {}, {}, driver {}", device_index, gpu.model,
                              format_bytes(static_cast<double>(gpu.memory_bytes)), gpu.driver)};
  } catch (const device::Unavailable& error) {
    return {false, error.what()};
  }
}

}  // namespace puzzlebench
