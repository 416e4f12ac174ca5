// A shard on disk. docs/stores.md gives the format.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cpu/brainvita/core/team.hpp"
#include "cpu/brainvita/store/key.hpp"
#include "cpu/brainvita/store/ledger.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Writes the `shard.entries` rising `keys`, and fills in the size and the checksum. Throws
/// std::system_error.
void write_shard(const std::filesystem::path& store, Shard& shard, std::span<const Key> keys);

/// The same for the blocks of a dense sweep.
void write_shard(const std::filesystem::path& store, Shard& shard,
                 std::span<const std::byte> bytes);

/// Those of `shards` whose files are not as they say. The ranks share the work, and all get the
/// answer. Throws InputError if one cannot see the store.
[[nodiscard]] std::vector<Shard> find_damaged(const std::filesystem::path& store,
                                              std::span<const Shard> shards, Team& team,
                                              const Control& control);

/// Throws InputError unless the file is intact.
[[nodiscard]] std::vector<Key> read_shard(const std::filesystem::path& store, const Shard& shard);
/// The same for a file that fills `bytes` exactly.
void read_shard(const std::filesystem::path& store, const Shard& shard, std::span<std::byte> bytes);

}  // namespace puzzlebench::brainvita::detail
