#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "cpu/common/backend.hpp"
#include "cpu/common/names.hpp"

namespace puzzlebench::brainvita {

class Team;

enum class Algorithm : std::uint8_t { automatic, frontier, dense };

inline constexpr Names<Algorithm, 3> algorithm_names{"algorithm", {"auto", "frontier", "dense"}};

struct EnumerateOptions {
  Backend backend = default_backend;
  Algorithm algorithm = Algorithm::automatic;
  /// Stops at this level, and leaves `winning` unknown.
  std::optional<int> max_blanks;
  /// A folder that keeps the levels, and from which the same call resumes. Throws InputError if it
  /// is for another puzzle or algorithm, from a newer version or in use.
  std::optional<std::filesystem::path> store = std::nullopt;
  /// Processes that share the work. All make the same call, and all get the table.
  Team* team = nullptr;
};

}  // namespace puzzlebench::brainvita
