#pragma once

#include <cstddef>

namespace puzzlebench::device {

/// The sizes that only a measurement on the GPU at hand can settle. No exact answer depends on
/// them. bench/games/tuning.cpp makes each an option, and the suite `tuning` sweeps them.
struct Tuning {
  /// Small blocks spread a narrow launch over more multiprocessors.
  std::size_t warps_per_block = 4;

  /// How full the frontier's hash set is meant to get. Short runs of probes matter more than the
  /// time to clear and pack the set.
  std::size_t load_percent = 40;

  /// The rollouts that a lane plays in one launch, over which their lengths even out.
  std::size_t games_per_lane = 64;
  /// A warp repeats a step while more than one in this many of its rollouts need it.
  std::size_t worth_repeating = 6;

  /// A small budget gets fewer beams, and none narrower. With 0, a timed search starts from a width
  /// that costs the device little more than a width of 1.
  std::size_t least_beam_width = 0;
  /// The slots in which a layer's moves wait, for each move that gets on its shortlist.
  std::size_t slots_per_move = 8;

  /// The lanes that search sliding subtrees. With 0, it is as many as the device runs at once.
  std::size_t search_lanes = 0;
  /// A warp with fewer busy lanes ends its launch, so that the subtrees can be shared out again.
  std::size_t least_busy_lanes = 29;
  /// Under a catalogue, a node with no more slack than this leaves its warp for a single lane.
  std::size_t narrow_slack = 1;
};

}  // namespace puzzlebench::device
