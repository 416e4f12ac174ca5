// Reading a stored run. `enumerate` writes one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "cpu/brainvita/core/table.hpp"
#include "cpu/brainvita/enumerate.hpp"

namespace puzzlebench::brainvita {

/// Whether a level's positions have all been expanded, are being, or wait for a run to do so.
enum class Stage : std::uint8_t { done, doing, pending };

inline constexpr Names<Stage, 3> stage_names{"stage", {"done", "doing", "pending"}};

struct LevelStatus {
  Level level;
  Stage stage = Stage::pending;
  std::uint64_t doing = 0;    ///< Positions that are being expanded.
  std::uint64_t pending = 0;  ///< Positions that are still to be.
};

struct StoreStatus {
  std::optional<Puzzle> puzzle;     ///< Nothing for a moment, while the store is made.
  std::vector<LevelStatus> levels;  ///< Those whose positions are all known.
  bool is_running = false;
  bool is_finished = false;  ///< Whether every level is there, with its winning positions.
  std::uint64_t shard_bytes = 0;
  Algorithm algorithm = Algorithm::frontier;
  /// Of a dense sweep, whose later levels are all finished together at its end.
  std::optional<double> share_done = std::nullopt;
};

/// Whether the folder has a store's database.
[[nodiscard]] bool is_store(const std::filesystem::path& folder);

/// It may be called while a run is going. It reads the database alone, and does not check the
/// shards. Throws InputError.
[[nodiscard]] StoreStatus store_status(const std::filesystem::path& store);

}  // namespace puzzlebench::brainvita
