// Every process below this one, however it has tried to get away.
#pragma once

#include <cstdint>
#include <vector>

#include <sys/types.h>

namespace puzzlebench::bench {

/// Makes this process the parent of any orphan below it, so that none escapes the functions here.
void adopt_orphans();

/// Those that are still running.
[[nodiscard]] std::vector<pid_t> offspring();

/// The memory that they hold together. A shared page is split among its holders.
[[nodiscard]] std::uint64_t memory_of(const std::vector<pid_t>& processes);

/// Kills and reaps them all. No `ChildProcess` may be alive.
void end_offspring();

}  // namespace puzzlebench::bench
