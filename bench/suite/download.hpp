// Fetches public data. It runs curl and sha256sum, since linking their libraries would add
// milliseconds to the start of every process.
#pragma once

#include <optional>
#include <string>

#include "bench/suite/public_data.hpp"

namespace puzzlebench::bench {

/// Whether the file is in the data folder, with its checksum.
[[nodiscard]] bool is_intact(const PublicFile& file);

/// Downloads a file from its pinned commit on GitHub, or from `mirror`. A mirror is laid out as the
/// data folder is, or else as GitHub's raw files are. Nothing is written until the checksum holds.
/// Throws std::runtime_error, naming the address and the cause.
void download(const PublicSet& set, const PublicFile& file,
              const std::optional<std::string>& mirror);

}  // namespace puzzlebench::bench
