// Runs the beam search's network on many positions, with one in each 16-bit lane of a vector.
#pragma once

#include <cstdint>
#include <span>

#include "cpu/common/instruction_set.hpp"
#include "kernels/samegame/network.hpp"
#include "kernels/samegame/ranking.hpp"

namespace puzzlebench::samegame::detail::estimate {

/// Each writes a result for each position.
struct Kernels {
  void (*points)(const Network&, const Goal&, std::span<const Planes>, std::span<std::int32_t>);
  void (*features)(const Goal&, std::span<const Planes>, std::span<Features<std::uint16_t>>);
};

PUZZLEBENCH_DECLARE_KERNELS_UP_TO(avx512, Kernels)

}  // namespace puzzlebench::samegame::detail::estimate
