#include "cpu/brainvita/enumerate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/frontier/frontier.hpp"
#include "cpu/brainvita/on_device.hpp"
#include "cpu/brainvita/reference.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita {
namespace {

// Rough costs in nanoseconds, from the English and French boards. Only their ratios matter.
constexpr double cost_per_position = 100;
constexpr double cost_per_block = 250;
constexpr double cost_of_planning = 500'000;

/// The memory that a frontier gets in which to show that a hopeless-looking game is
/// smaller than it looks.
constexpr std::uint64_t trial_bytes = std::uint64_t{256} << 20U;

double choose(int n, int k) {
  double ways = 1;
  for (int i = 1; i <= k; ++i) ways *= static_cast<double>(n - k + i) / i;
  return ways;
}

/// A guess at the unique positions that a frontier meets. Early levels of an open board grow about
/// fourfold, and no level exceeds the share of all positions that parity allows.
double likely_positions(const Puzzle& puzzle, const detail::Layout& layout, std::size_t symmetries,
                        std::optional<int> max_blanks) {
  const int cells = puzzle.board.size();
  const double allowed_share = std::ldexp(1.0, layout.jump_sums.dimension() - cells);
  double positions = 0;
  double by_growth = 1;
  for (int blanks = puzzle.blanks_at_start();
       blanks <= max_blanks.value_or(cells) && blanks < cells; ++blanks) {
    positions += std::min(by_growth, choose(cells, blanks) * allowed_share);
    by_growth *= 4;
  }
  return positions / static_cast<double>(symmetries);
}

bool dense_is_faster(const detail::Layout& layout, double positions) {
  return cost_of_planning + (layout.blocks() * cost_per_block) < positions * cost_per_position;
}

Enumeration enumerate_on_device(const Puzzle& puzzle, const EnumerateOptions& options,
                                const Control& control) {
  const std::shared_ptr<Device> device = device_for(options.backend, control);
  const auto symmetries = symmetries_of(puzzle);
  const detail::Layout layout = detail::choose_layout(puzzle.board, symmetries);
  const double positions = likely_positions(puzzle, layout, symmetries.size(), options.max_blanks);
  if (options.algorithm == Algorithm::dense ||
      (options.algorithm == Algorithm::automatic && dense_is_faster(layout, positions))) {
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

Enumeration enumerate_automatically(const Puzzle& puzzle, std::optional<int> max_blanks,
                                    const Control& control) {
  const auto symmetries = symmetries_of(puzzle);
  const detail::Layout layout = detail::choose_layout(puzzle.board, symmetries);
  const double positions = likely_positions(puzzle, layout, symmetries.size(), max_blanks);
  const double dense_bytes = detail::dense_bytes(layout);
  const auto limit = static_cast<double>(control.memory_limit);
  if (dense_is_faster(layout, positions) && dense_bytes <= limit) {
    return {detail::enumerate_densely(puzzle, max_blanks, control), Algorithm::dense};
  }

  // A job that is far too large should say so at once, not after it has filled the memory.
  const double frontier_bytes = positions * sizeof(Cells);
  const bool looks_hopeless = frontier_bytes > 4 * limit && control.memory_limit > trial_bytes;
  Control frontier_control = control;
  if (looks_hopeless) frontier_control.memory_limit = trial_bytes;
  try {
    return {detail::enumerate_by_frontier(puzzle, max_blanks, frontier_control),
            Algorithm::frontier};
  } catch (const MemoryLimitError& error) {
    if (dense_bytes <= limit)
      return {detail::enumerate_densely(puzzle, max_blanks, control), Algorithm::dense};
    if (!looks_hopeless) {
      throw MemoryLimitError(
          fmt::format("{}; the dense sweep needs {}", error.what(), format_bytes(dense_bytes)));
    }
    throw MemoryLimitError(fmt::format(
        "the dense sweep needs {} of memory and the frontier an estimated {}, and the limit is {}; "
        "set a lower max-blanks, or force the frontier algorithm to try all the same",
        format_bytes(dense_bytes), format_bytes(frontier_bytes), format_bytes(limit)));
  }
}

}  // namespace

Enumeration enumerate(const Puzzle& puzzle, const EnumerateOptions& options,
                      const Control& control) {
  if (is_device(options.backend)) return enumerate_on_device(puzzle, options, control);
  if (options.backend == Backend::reference) {
    if (options.algorithm == Algorithm::dense)
      throw InputError("the reference back end has only the frontier algorithm");
    return {detail::enumerate_by_sorting(puzzle, options.max_blanks, control), Algorithm::frontier};
  }
  if (options.algorithm == Algorithm::automatic)
    return enumerate_automatically(puzzle, options.max_blanks, control);
  return {options.algorithm == Algorithm::dense
              ? detail::enumerate_densely(puzzle, options.max_blanks, control)
              : detail::enumerate_by_frontier(puzzle, options.max_blanks, control),
          options.algorithm};
}

}  // namespace puzzlebench::brainvita
