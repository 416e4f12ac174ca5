#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace puzzlebench::sliding {

/// Bytes, and whatever keeps them alive.
struct TableBytes {
  std::span<const std::byte> bytes;
  std::shared_ptr<const void> owner;
};

/// A folder of computed tables, which any number of processes may share. A file is a header with
/// the format's version, the size and a checksum, and then the table.
class TableCache {
 public:
  /// It is in every file's name too, so that releases can share a folder.
  static constexpr std::uint32_t version = 2;

  struct Entry {
    std::string file;
    std::uint64_t bytes = 0;
    std::string status;  ///< `ok`, `damaged`, `other-version` or `unfinished`.
  };

  explicit TableCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// `sliding` in PUZZLEBENCH_CACHE, or else in the XDG cache.
  [[nodiscard]] static TableCache usual();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Whether there is a file for the table, sound or not.
  [[nodiscard]] bool has(const std::string& name) const;

  /// Maps the table into memory. Nothing if it is absent or fails any check.
  [[nodiscard]] std::optional<TableBytes> load(const std::string& name) const;

  /// The file appears whole or not at all. Throws std::system_error.
  void store(const std::string& name, std::span<const std::byte> bytes) const;

  /// Checks every table's file. Other files are left out.
  [[nodiscard]] std::vector<Entry> list() const;

  /// Removes those files, and returns how many. Throws std::system_error.
  std::size_t clear() const;  // NOLINT(modernize-use-nodiscard)

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  std::filesystem::path folder_;
};

}  // namespace puzzlebench::sliding
