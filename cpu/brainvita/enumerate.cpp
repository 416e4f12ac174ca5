#include "cpu/brainvita/enumerate.hpp"

#include <fmt/format.h>

#include "cpu/brainvita/choice.hpp"
#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/frontier/frontier.hpp"
#include "cpu/brainvita/on_device.hpp"
#include "cpu/brainvita/reference.hpp"
#include "cpu/brainvita/sharded/sharded.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita {
namespace {

Enumeration enumerate_on_device(const Puzzle& puzzle, const EnumerateOptions& options,
                                const Control& control) {
  const std::shared_ptr<Device> device = device_for(options.backend, control);
  const detail::Forecast forecast(puzzle, options.max_blanks);
  const double positions = forecast.positions;
  if (options.algorithm == Algorithm::dense ||
      (options.algorithm == Algorithm::automatic && forecast.dense_is_faster)) {
    try {
      return {detail::dense_on_device(*device, puzzle, options.max_blanks, control),
              Algorithm::dense};
    } catch (const MemoryLimitError& error) {
      if (options.algorithm == Algorithm::dense) throw;
      // The frontier can work in chunks, as long as the host can hold its levels.
      if (const double bytes = positions * sizeof(Cells);
          bytes > 4 * static_cast<double>(available_memory())) {
        throw MemoryLimitError(fmt::format("{}; the frontier needs an estimated {} on the host",
                                           error.what(), format_bytes(bytes)));
      }
    }
  }
  return {detail::frontier_on_device(*device, puzzle, options.max_blanks, positions, control),
          Algorithm::frontier};
}

Enumeration enumerate_by_best_method(const Puzzle& puzzle, const EnumerateOptions& options,
                                     const Control& control) {
  if (options.store || options.team != nullptr) {
    if (options.backend == Backend::reference || options.algorithm == Algorithm::dense)
      throw InputError(
          "a store and several ranks need the frontier algorithm, on cpu, thrust or cuda");
    return {detail::enumerate_in_shards(puzzle, options, control), Algorithm::frontier};
  }
  if (is_device(options.backend)) return enumerate_on_device(puzzle, options, control);
  detail::check_algorithm(options.backend, options.algorithm);
  if (options.backend == Backend::reference)
    return {detail::enumerate_by_sorting(puzzle, options.max_blanks, control), Algorithm::frontier};
  Enumeration found;
  found.algorithm = detail::run_either(
      {puzzle, options.max_blanks}, options.algorithm, control,
      [&](const Control& limits) {
        found.table =
            detail::enumerate_densely(puzzle, options.max_blanks, limits, limits.instruction_set);
      },
      [&](const Control& limits) {
        found.table = detail::enumerate_by_frontier(puzzle, options.max_blanks, limits);
      });
  return found;
}

/// Each jump is one look-up in a level's hash set. That set, of two and a half slots a position, is
/// cleared and scanned, and the level is written and read.
void add_frontier_traffic(const Table& table, const Control& control) {
  constexpr double bytes_per_position = 3.5 * sizeof(Cells);
  for (const Level& level : table) {
    const double bytes = bytes_per_position * static_cast<double>(level.unique);
    control.add_traffic((cache_line_bytes * static_cast<double>(level.total)) + (2 * bytes), bytes);
  }
}

}  // namespace

Enumeration enumerate(const Puzzle& puzzle, const EnumerateOptions& options,
                      const Control& control) {
  Enumeration found = enumerate_by_best_method(puzzle, options, control);
  if (found.algorithm == Algorithm::frontier) add_frontier_traffic(found.table, control);
  return found;
}

}  // namespace puzzlebench::brainvita
