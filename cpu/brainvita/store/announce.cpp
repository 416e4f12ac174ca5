#include "cpu/brainvita/store/announce.hpp"

#include <fmt/format.h>

#include "cpu/brainvita/core/team.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita::detail {

void announce_job(const EnumerateOptions& options, const Team& team, std::string_view method,
                  double disk_bytes, double core_seconds, const Control& control,
                  std::string_view advice) {
  if (!options.store || !control.on_notice || team.rank() != 0) return;
  // Even the smallest run makes a database.
  constexpr double database_seconds = 0.02;
  constexpr double database_bytes = 36 << 10;
  disk_bytes += database_bytes;
  const auto cores = static_cast<double>(arena_threads() * team.size());
  const auto free = static_cast<double>(std::filesystem::space(*options.store).available);
  control.on_notice(fmt::format(
      "{} will take roughly {} and {} of disk{}{}", method,
      format_seconds(database_seconds + (core_seconds / cores)), format_bytes(disk_bytes),
      disk_bytes > free ? ", but only " + format_bytes(free) + " is free" : "", advice));
}

}  // namespace puzzlebench::brainvita::detail
