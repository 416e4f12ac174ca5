#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "bench/results/run.hpp"
#include "cpu/system/descriptor.hpp"

namespace puzzlebench::bench {

/// Where runs go that are given no folder, relative to the working folder.
inline constexpr const char* default_runs_folder = "runs";

/// Reads a folder's run.json, with no lock. Throws InputError.
[[nodiscard]] Run read_record(const std::filesystem::path& folder);

/// A run's folder, locked against other processes. run.json is the record, and the reports are
/// made from it. A file is replaced whole or grows by whole rows, so a kill at any moment leaves
/// each readable.
class RunFolder {
 public:
  /// Takes `path` for a new run. Throws InputError if it holds anything or cannot be written.
  [[nodiscard]] static RunFolder create(const std::filesystem::path& path);

  /// Makes a new folder under `default_runs_folder`, named for the time and the suite.
  [[nodiscard]] static RunFolder create_dated(const std::string& suite_name);

  /// Opens a folder for which `holds_run` is true.
  [[nodiscard]] static RunFolder open(const std::filesystem::path& path);

  [[nodiscard]] static bool holds_run(const std::filesystem::path& path);

  /// The newest run under `default_runs_folder` that is not complete.
  [[nodiscard]] static std::optional<std::filesystem::path> newest_unfinished();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Run load() const;
  /// `page` becomes report.html. Throws std::system_error if a file cannot be written.
  void save(const Run& run, std::string_view page) const;
  /// Adds `rows`, which are new to `run`, to the CSV files and to a journal that `read_record`
  /// takes up. The other files lack them until the next `save`. Throws as that does.
  void append(const Run& run, const std::vector<Row>& rows) const;

 private:
  explicit RunFolder(std::filesystem::path path);

  std::filesystem::path path_;
  Descriptor folder_;  ///< It holds the lock.
};

}  // namespace puzzlebench::bench
