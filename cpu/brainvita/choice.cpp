#include "cpu/brainvita/choice.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/team.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita::detail {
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
double likely_positions(const Puzzle& puzzle, const Layout& layout, std::size_t symmetries,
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

}  // namespace

Forecast::Forecast(const Puzzle& puzzle, std::optional<int> max_blanks) {
  const auto symmetries = symmetries_of(puzzle);
  const Layout layout = choose_layout(puzzle.board, symmetries);
  positions = likely_positions(puzzle, layout, symmetries.size(), max_blanks);
  dense_bytes = detail::dense_bytes(layout);
  dense_is_faster =
      cost_of_planning + (layout.blocks() * cost_per_block) < positions * cost_per_position;
}

void check_algorithm(Backend backend, Algorithm algorithm) {
  if (backend == Backend::reference && algorithm == Algorithm::dense)
    throw InputError("the reference back end has only the frontier algorithm");
}

Algorithm run_either(const Forecast& forecast, Algorithm wanted, const Control& control,
                     const Method& dense, const Method& frontier) {
  const auto limit = static_cast<double>(control.memory_limit);
  const bool is_free = wanted == Algorithm::automatic;
  const bool dense_fits = is_free && dense && forecast.dense_bytes <= limit;
  if ((wanted == Algorithm::dense && dense) || (dense_fits && forecast.dense_is_faster)) {
    dense(control);
    return Algorithm::dense;
  }

  // A job that is far too large should say so at once, not after it has filled the memory.
  const double frontier_bytes = forecast.positions * sizeof(Cells);
  const bool looks_hopeless =
      is_free && frontier_bytes > 4 * limit && control.memory_limit > trial_bytes;
  Control frontier_control = control;
  if (looks_hopeless) frontier_control.memory_limit = trial_bytes;
  try {
    frontier(frontier_control);
    return Algorithm::frontier;
  } catch (const MemoryLimitError& error) {
    if (!is_free) throw;
    if (dense_fits) {
      dense(control);
      return Algorithm::dense;
    }
    const std::string cause =
        looks_hopeless
            ? fmt::format("the frontier needs an estimated {} of memory, and the limit is {}",
                          format_bytes(frontier_bytes), format_bytes(limit))
            : error.what();
    throw MemoryLimitError(
        fmt::format("{}{}{}", cause,
                    dense ? "; the dense sweep needs " + format_bytes(forecast.dense_bytes) : "",
                    looks_hopeless ? "; --algorithm frontier tries all the same, and `enumerate "
                                     "--store` keeps the levels on disk"
                                   : ""));
  }
}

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
