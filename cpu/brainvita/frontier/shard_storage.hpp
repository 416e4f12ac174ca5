#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "cpu/brainvita/store/shard_file.hpp"

namespace puzzlebench::brainvita::detail {

/// Where a rank keeps its finished shards: in a store if there is one, and otherwise in memory. Any
/// thread may use it.
class ShardStorage {
 public:
  explicit ShardStorage(std::optional<std::filesystem::path> store) : store_(std::move(store)) {}

  void put(Shard& shard, std::span<const Key> keys) {
    shard.entries = keys.size();
    if (store_) {
      write_shard(*store_, shard, keys);
      return;
    }
    std::vector<Key> copy(keys.begin(), keys.end());
    const std::scoped_lock lock(mutex_);
    bytes_held_ += keys.size_bytes();
    held_[{shard.layer, shard.kind, shard.number}] = std::move(copy);
  }

  [[nodiscard]] std::vector<Key> get(const Shard& shard) const {
    if (store_) return read_shard(*store_, shard);
    const std::scoped_lock lock(mutex_);
    return held_.at({shard.layer, shard.kind, shard.number});
  }

  /// Frees the memory of a level that will not be read again.
  void release(int blanks) {
    std::erase_if(held_, [&](const auto& entry) {
      const bool goes = std::get<0>(entry.first) == blanks;
      bytes_held_ -= goes ? entry.second.size() * sizeof(Key) : 0;
      return goes;
    });
  }

  [[nodiscard]] std::uint64_t bytes_held() const { return bytes_held_; }

 private:
  std::optional<std::filesystem::path> store_;
  mutable std::mutex mutex_;
  std::map<std::tuple<int, Kind, std::size_t>, std::vector<Key>> held_;
  std::uint64_t bytes_held_ = 0;
};

}  // namespace puzzlebench::brainvita::detail
