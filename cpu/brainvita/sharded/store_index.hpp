#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/brainvita/sharded/database.hpp"
#include "cpu/brainvita/sharded/ledger.hpp"
#include "cpu/common/descriptor.hpp"

namespace puzzlebench::brainvita::detail {

/// How far the expansion of one level has come.
struct Expansion {
  int blanks = 0;
  std::uint64_t expanded = 0;
  std::uint64_t doing = 0;
};

struct StoreContents {
  std::optional<Puzzle> puzzle;  ///< Nothing if the store's first run has yet to write it.
  Ledger ledger;
  Expansion expansion;
};

/// Throws InputError if `store` is none, is damaged or is from a newer version.
[[nodiscard]] StoreContents read_store_index(const std::filesystem::path& store);

[[nodiscard]] bool has_live_run(const std::filesystem::path& store);

/// A store's database, locked for the one run that may write it.
class StoreIndex {
 public:
  /// Makes the store if there is none. Throws InputError, with nothing changed, if the folder holds
  /// something else, or a store that is for another puzzle, from a newer version or in use.
  StoreIndex(const std::filesystem::path& store, const Puzzle& puzzle);

  void add(int blanks, const LevelRecord& level, std::span<const Shard> shards) const;
  void remove(std::span<const Shard> shards) const;
  void note(const Expansion& expansion) const;

 private:
  Descriptor lock_;
  Database database_;
};

}  // namespace puzzlebench::brainvita::detail
