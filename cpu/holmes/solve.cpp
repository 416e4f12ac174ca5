#include "cpu/holmes/solve.hpp"

#include "cpu/common/thread_pool.hpp"
#include "cpu/holmes/linear.hpp"
#include "cpu/holmes/reference.hpp"

namespace puzzlebench::holmes {

Analysis solve(const Game& game, const SolveOptions& options, const Control& control) {
  require_host(options.backend, "the Holmes game");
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
