#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/suite/contender.hpp"
#include "bench/workload/case.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::bench {

/// The newest version of the suite format. A file that names none is version 1.
inline constexpr int suite_version = 1;
inline constexpr std::size_t max_suite_bytes = std::size_t{4} << 20U;

struct Suite {
  struct Entry {
    Case spec;
    std::string place;  ///< `FILE:LINE`, for messages.
  };

  std::string name;
  std::vector<Entry> entries;
  std::vector<Contender> contenders;
};

/// Parses a suite in TOML, whose paths are relative to `folder`. Throws InputError.
[[nodiscard]] Suite parse_suite(const TextFile& file, std::string name,
                                const std::filesystem::path& folder);

/// The contenders of a suite file, which need have no case. Throws InputError.
[[nodiscard]] std::vector<Contender> parse_contenders(const TextFile& file,
                                                      const std::filesystem::path& folder);

}  // namespace puzzlebench::bench
