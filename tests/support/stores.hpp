#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {

using Stamps =
    std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::string>>;

/// When each file below `folder` was written, and what it holds.
inline Stamps stamps_in(const std::filesystem::path& folder, const std::string& extension = "") {
  Stamps stamps;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(extension))
      stamps[entry.path()] = {entry.last_write_time(), read_file(entry.path())};
  }
  return stamps;
}

/// The shard files that are new, or have been written again, since `before`.
inline std::vector<std::filesystem::path> shards_written(const std::filesystem::path& store,
                                                         const Stamps& before) {
  std::vector<std::filesystem::path> written;
  for (const auto& [path, stamp] : stamps_in(store, ".zst")) {
    if (!before.contains(path) || before.at(path) != stamp) written.push_back(path);
  }
  return written;
}

inline std::vector<std::string> operator+(std::vector<std::string> words,
                                          const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// The header and the first `levels` of a table, as --max-blanks gives them.
inline std::string first_levels(const std::string& table, int levels) {
  std::string cut = table.substr(0, table.find('\n') + 1);
  for (std::size_t at = cut.size(); levels > 0; --levels, at = table.find('\n', at) + 1)
    cut += table.substr(at, table.rfind(',', table.find('\n', at)) + 1 - at) + '\n';
  return cut;
}

}  // namespace puzzlebench::test
