#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/common/instruction_set.hpp"
#include "cpu/samegame/bitboard/network.hpp"
#include "cpu/samegame/bitboard/planes.hpp"

namespace puzzlebench::samegame::detail::beam {

struct Request {
  Planes start{};
  Rules rules = Rules::standard;
  Objective objective = Objective::score;
  const Network* network = nullptr;
  /// The positions kept for each number of cells left.
  std::size_t width = 1;
  /// Each position's estimate is blurred by up to this many points, as `seed` and its hash decide.
  float noise = 0;
  std::uint64_t seed = 0;
  /// How much more of each prize to expect than the network does.
  Prizes optimism{};
  /// Added for each cell that is in a group. It is a steadier guide between close positions.
  float points_per_grouped_cell = 0;
};

struct Result {
  std::optional<Playout> best;  ///< None if it was stopped before any game had ended.
  bool exhaustive = false;      ///< No position was dropped, so `best` is optimal.
  std::uint64_t moves_tried = 0;
};

/// A position on the way through a game, and what the rest of the game won of each prize.
struct Example {
  Features features;
  Prizes won;
};

/// Memory for each unit of width, with room to spare.
inline constexpr std::size_t bytes_per_width = 65536;
inline constexpr double bytes_per_candidate = 24;

struct Kernels {
  Result (*search)(const Request&, const Control&);
  /// An example for each position that the playout passes through.
  std::vector<Example> (*examples)(const Planes&, Rules, const Playout&);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::samegame::detail::beam
