#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/common/instruction_set.hpp"
#include "cpu/samegame/bitboard/network.hpp"
#include "cpu/samegame/bitboard/planes.hpp"
#include "kernels/samegame/guide.hpp"
#include "kernels/samegame/ranking.hpp"

namespace puzzlebench::samegame::detail::beam {

inline constexpr std::uint32_t no_node = UINT32_MAX;

/// A position that the beam has kept.
struct Node {
  Planes planes;
  std::uint32_t parent;
  std::int32_t score;
  std::uint16_t cells_left;
  std::uint8_t cell;  ///< The move that led to it.
};

/// A move that the beam has played.
struct Edge {
  std::uint32_t from;
  std::uint32_t to;  ///< It is `no_node` unless the position was kept.
  std::int32_t earned;
  std::int32_t estimate;
};

/// All that a search saw, layer by layer from the start.
struct Graph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

struct Request {
  Planes start{};
  Objective objective = Objective::score;  ///< It decides between finished games.
  Ranking ranking{};
  const Network* network = nullptr;
  Guide guide{};
  /// The positions kept for each number of cells left.
  std::size_t width = 1;
  /// If this is given, it is filled in for the trainer, and no move goes unplayed.
  Graph* graph = nullptr;
};

struct Result {
  std::optional<Playout> best;  ///< None if it was stopped before any game had ended.
  bool exhaustive = false;      ///< No position was dropped, so `best` is optimal.
  std::uint64_t moves_tried = 0;
};

/// Memory for each unit of width, with room to spare.
inline constexpr std::size_t bytes_per_width = 40'000;
/// A move is written and read as 8 bytes, and one in six is played into a position of 96.
inline constexpr double bytes_per_move = 48;

struct Kernels {
  Result (*search)(const Request&, const Control&);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::samegame::detail::beam
