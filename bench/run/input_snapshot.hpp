#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/workload/case.hpp"
#include "cpu/system/files.hpp"

namespace puzzlebench::bench {

/// The bytes of a case's input, options and expected answer, as they were when its digests were
/// taken. A job gets the user's own files while they are untouched, and otherwise copies of those
/// bytes.
class InputSnapshot {
 public:
  /// Throws InputError if the files will not stay still for long enough to be read.
  explicit InputSnapshot(const Case& spec);

  [[nodiscard]] const std::string& digest() const { return digest_; }
  [[nodiscard]] const std::string& input_digest() const { return input_digest_; }

  /// Returns `job(case)`. If the user's files change while it runs, it is run again on copies.
  template <class Job>
  [[nodiscard]] auto with_case(Job job) const {
    if (stamps_of(spec_) == stamps_) {
      auto result = job(spec_);
      if (stamps_of(spec_) == stamps_) return result;
    }
    const TemporaryFolder folder;
    return job(copied_to(folder.path()));
  }

 private:
  /// What tells that a file has been written, replaced or removed.
  struct Stamp {
    std::filesystem::path path;
    std::string key;  ///< `input`, `expected`, or the option that names the file.
    std::uint64_t inode = 0;
    std::int64_t bytes = 0;
    std::int64_t changed_ns = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  /// Only plain files have one, since a pipe cannot be read twice.
  [[nodiscard]] static std::vector<Stamp> stamps_of(const Case& spec);
  [[nodiscard]] Case copied_to(const std::filesystem::path& folder) const;

  Case spec_;
  bool is_folder_ = false;
  std::vector<Stamp> stamps_;
  std::vector<std::string> contents_;
  std::string digest_;
  std::string input_digest_;
};

}  // namespace puzzlebench::bench
