#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "cpu/common/names.hpp"

namespace puzzlebench {

enum class Backend : std::uint8_t { reference, cpu, thrust, cuda };

inline constexpr Names<Backend, 4> backend_names{"back end",
                                                 {"reference", "cpu", "thrust", "cuda"}};
inline constexpr std::array all_backends{Backend::reference, Backend::cpu, Backend::thrust,
                                         Backend::cuda};
inline constexpr Backend default_backend = Backend::cpu;

/// Whether it runs the pipelines in kernels/.
[[nodiscard]] constexpr bool is_device(Backend backend) {
  return backend == Backend::thrust || backend == Backend::cuda;
}

/// For a game with no device pipeline. Throws UnavailableError if `backend` is a device.
void require_host(Backend backend, std::string_view game);

struct Availability {
  bool available = false;
  std::string detail;  ///< What the back end runs on, or why it cannot run.
};

/// `device_index` picks a GPU.
[[nodiscard]] Availability probe(Backend backend, int device_index = 0);

}  // namespace puzzlebench
