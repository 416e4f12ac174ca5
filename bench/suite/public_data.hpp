// Other people's data sets: where they come from, and where they are kept.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace puzzlebench::bench {

/// The project's own suites and known answers.
[[nodiscard]] std::filesystem::path datasets_folder();

/// The folder that `PUZZLEBENCH_DATA` names, or its default.
[[nodiscard]] std::filesystem::path data_folder();

struct PublicFile {
  std::string name;  ///< Its path in `data_folder()`.
  std::string commit;
  std::string path;  ///< In the repository.
  std::string sha256;

  [[nodiscard]] bool is_present() const;
};

struct PublicSet {
  std::string name;
  std::string repository;  ///< On GitHub, as `owner/name`.
  std::string licence;
  std::string about;
  std::vector<PublicFile> files;
};

/// Those in sources.txt. Throws InputError if that is missing or damaged.
[[nodiscard]] std::vector<PublicSet> public_sets();

/// Whether `relative` is a folder of public files that lacks some of them.
[[nodiscard]] bool is_partly_fetched(const std::string& relative);

/// Says that `relative` is not in `data_folder()`, and how to get it.
[[nodiscard]] std::string why_absent(const std::string& relative);

}  // namespace puzzlebench::bench
