#include "bench/games/tuning.hpp"

#include <algorithm>
#include <array>

#include "cpu/common/units.hpp"

namespace puzzlebench::bench {
namespace {

using device::Tuning;

struct TunedSize {
  std::string_view name;
  std::size_t Tuning::* member;
  std::optional<Pipeline> pipeline;  ///< With none, it is of them all.
  std::uint64_t least;
  std::uint64_t most;
  std::string_view help;
};

constexpr auto tuned_sizes = std::to_array<TunedSize>({
    // A larger block of the heaviest kernel would need more registers than a multiprocessor has.
    {"warps-per-block", &Tuning::warps_per_block, {}, 1, 16, "warps of 32 threads in a block"},
    {"load-percent", &Tuning::load_percent, Pipeline::frontier, 5, 70,
     "how full the frontier's hash set gets"},
    {"games-per-lane", &Tuning::games_per_lane, Pipeline::rollouts, 1, 4096,
     "rollouts for each thread of a launch"},
    {"worth-repeating", &Tuning::worth_repeating, Pipeline::rollouts, 1, 32,
     "repeat a step while one rollout in N needs it"},
    {"least-beam-width", &Tuning::least_beam_width, Pipeline::beam, 0, 1U << 20U,
     "the narrowest beam, or 0 to suit the device"},
    {"slots-per-move", &Tuning::slots_per_move, Pipeline::beam, 1, 64,
     "hash slots for each move of a beam's shortlist"},
    {"search-lanes", &Tuning::search_lanes, Pipeline::sliding, 0, 1U << 20U,
     "threads that search, or 0 to fill the device"},
    {"least-busy-lanes", &Tuning::least_busy_lanes, Pipeline::sliding, 1, 32,
     "share the work out when a warp has fewer than N busy threads"},
    {"narrow-slack", &Tuning::narrow_slack, Pipeline::sliding, 0, 8,
     "a node within N wrong slides of the bound follows only a few partitions"},
});

}  // namespace

Options tuning_options(Pipeline pipeline, std::optional<Pipeline> another) {
  Options rows;
  for (const TunedSize& size : tuned_sizes) {
    if (size.pipeline && size.pipeline != pipeline && size.pipeline != another) continue;
    rows.push_back(option::count(std::string(size.name), size.least, size.most,
                                 "On a device, " + std::string(size.help),
                                 use::solving | use::method, Tuning{}.*size.member));
  }
  return rows;
}

bool is_tuning_option(std::string_view name) {
  return std::ranges::count(tuned_sizes, name, &TunedSize::name) > 0;
}

Tuning tuning_in(const Arguments::Values& given) {
  Tuning tuning;
  for (const TunedSize& size : tuned_sizes) {
    if (const auto found = given.find(std::string(size.name)); found != given.end())
      tuning.*size.member = parse_count(found->second.at(0), size.name, size.least, size.most);
  }
  return tuning;
}

}  // namespace puzzlebench::bench
