#include "cpu/zuma/solve.hpp"

#include <algorithm>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::zuma {

Solution solve(const Puzzle& puzzle, const SolveOptions& options, const Control& control) {
  require_host(options.backend, "Zuma");
  const auto start = Clock::now();
  Control limited = control;
  if (options.seconds) limited.stop_within(*options.seconds);
  Solution solution = options.backend == Backend::reference
                          ? detail::search_plainly(puzzle, limited)
                          : detail::search_with_bounds(puzzle, limited);
  if (!solution.is_exact) control.check_time();
  // Each node is one look-up in the table of positions, and may add an entry to it.
  const double bytes = cache_line_bytes * static_cast<double>(solution.nodes + 1);
  control.add_traffic(bytes, bytes);
  solution.seconds = seconds_since(start);
  return solution;
}

std::vector<Solution> solve(std::span<const Puzzle> puzzles, const SolveOptions& options,
                            const Control& control) {
  std::vector<Solution> solutions(puzzles.size());
  for_each_instance(options.backend, puzzles.size(),
                    [&](std::size_t i) { solutions[i] = solve(puzzles[i], options, control); });
  return solutions;
}

std::vector<Insertion> insertions_of(const std::vector<Step>& steps) {
  std::vector<Insertion> insertions(steps.size());
  std::ranges::transform(steps, insertions.begin(), &Step::insertion);
  return insertions;
}

}  // namespace puzzlebench::zuma
