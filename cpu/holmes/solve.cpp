#include "cpu/holmes/solve.hpp"

#include "cpu/common/thread_pool.hpp"
#include "cpu/holmes/linear.hpp"
#include "cpu/holmes/reference.hpp"

namespace puzzlebench::holmes {

Analysis solve(const Game& game, const SolveOptions& options, const Control& control) {
  require_host(options.backend, "the Holmes game");
  // The moves are read, and the record of cells and tiles is written once and read once.
  constexpr double record_bytes_per_cell = 32;
  const auto moves = static_cast<double>(std::span(game.moves).size_bytes());
  const double record = record_bytes_per_cell * game.size;
  control.add_traffic(moves + (2 * record), moves + record);
  if (options.backend == Backend::cpu)
    return detail::analyse_linearly(game, options.explain, control);
  if (options.explain) throw InputError("only the cpu back end explains mistakes");
  return detail::analyse_plainly(game, control);
}

std::vector<Analysis> solve(std::span<const Game> games, const SolveOptions& options,
                            const Control& control) {
  std::vector<Analysis> analyses(games.size());
  for_each_instance(options.backend, games.size(),
                    [&](std::size_t i) { analyses[i] = solve(games[i], options, control); });
  return analyses;
}

}  // namespace puzzlebench::holmes
