// A shard's keys on disk. docs/stores.md gives the format.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cpu/brainvita/sharded/key.hpp"
#include "cpu/brainvita/sharded/ledger.hpp"

namespace puzzlebench::brainvita::detail {

/// Writes the `shard.positions` rising `keys`, and fills in the size and the checksum. Throws
/// std::system_error.
void write_shard(const std::filesystem::path& store, Shard& shard, std::span<const Key> keys);

[[nodiscard]] bool is_intact(const std::filesystem::path& store, const Shard& shard);

/// Throws InputError unless the file is intact.
[[nodiscard]] std::vector<Key> read_shard(const std::filesystem::path& store, const Shard& shard);

}  // namespace puzzlebench::brainvita::detail
