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

}  // namespace

Enumeration enumerate(const Puzzle& puzzle, const EnumerateOptions& options,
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
        found.table = detail::enumerate_densely(puzzle, options.max_blanks, limits);
      },
      [&](const Control& limits) {
        found.table = detail::enumerate_by_frontier(puzzle, options.max_blanks, limits);
      });
  return found;
}

}  // namespace puzzlebench::brainvita
