// The sizes of kernels/device/tuning.hpp, as options of the workloads that they bear on.
#pragma once

#include <cstdint>
#include <string_view>

#include "bench/workload/options.hpp"
#include "kernels/device/tuning.hpp"

namespace puzzlebench::bench {

enum class Pipeline : std::uint8_t { frontier, rollouts, beam, sliding };

/// The rows for the sizes that these pipelines have, and for those that all have.
[[nodiscard]] Options tuning_options(Pipeline pipeline, std::optional<Pipeline> another = {});

[[nodiscard]] bool is_tuning_option(std::string_view name);

/// The usual sizes, but for those that `given` has a value for. Throws InputError.
[[nodiscard]] device::Tuning tuning_in(const Arguments::Values& given);

}  // namespace puzzlebench::bench
