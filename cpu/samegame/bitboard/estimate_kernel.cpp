#include "cpu/samegame/bitboard/estimate_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "cpu/samegame/bitboard/evaluate_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::estimate::PUZZLEBENCH_ISA {
namespace {

using namespace detail::PUZZLEBENCH_ISA;  // NOLINT(google-build-using-namespace)
using Words = std::array<std::uint16_t, Lanes::size>;

HWY_INLINE Words words_of(Lanes lanes) {
  Words words;
  lanes.store(words.data());
  return words;
}

HWY_FLATTEN void points(const Network& network, const Goal& goal, std::span<const Planes> positions,
                        std::span<std::int32_t> estimates) {
  Features<Lanes> features;
  Lanes outputs[prize_count];  // NOLINT(*-avoid-c-arrays): it is shared with device code.
  for (std::size_t first = 0; first < positions.size(); first += Lanes::size) {
    const std::size_t count = std::min(Lanes::size, positions.size() - first);
    describe(in_lanes(positions.subspan(first, count)), goal, features);
    run_network(network, features, outputs);
    std::array<std::int32_t, Lanes::size> sums{};
    for (int i = 0; i < prize_count; ++i) {
      const Words prizes = words_of(features.prizes[i]);
      const Words shares = words_of(outputs[i]);
      for (std::size_t lane = 0; lane < Lanes::size; ++lane)
        sums[lane] += points_expected(prizes[lane], shares[lane]);
    }
    std::copy_n(sums.begin(), count, &estimates[first]);
  }
}

void features(const Goal& goal, std::span<const Planes> positions,
              std::span<Features<std::uint16_t>> described) {
  Features<Lanes> all;
  for (std::size_t first = 0; first < positions.size(); first += Lanes::size) {
    const std::size_t count = std::min(Lanes::size, positions.size() - first);
    describe(in_lanes(positions.subspan(first, count)), goal, all);
    for (int i = 0; i < input_count + prize_count; ++i) {
      const Words words = words_of(i < input_count ? all.inputs[i] : all.prizes[i - input_count]);
      for (std::size_t lane = 0; lane < count; ++lane) {
        Features<std::uint16_t>& own = described[first + lane];
        (i < input_count ? own.inputs[i] : own.prizes[i - input_count]) = words[lane];
      }
    }
  }
}

}  // namespace

extern const Kernels kernels{.points = points, .features = features};

}  // namespace puzzlebench::samegame::detail::estimate::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
