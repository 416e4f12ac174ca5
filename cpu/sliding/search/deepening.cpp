#include "cpu/sliding/search/deepening.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// An iteration has about six times the nodes of the one before. Subtrees differ widely, so there
/// must be many more tasks than threads.
std::uint64_t tasks_after(std::uint64_t earlier_nodes, bool is_rough) {
  constexpr std::uint64_t least_nodes = 4096;
  constexpr std::uint64_t most_tasks_per_thread = 512;
  if (earlier_nodes < least_nodes || arena_threads() == 1) return 1;
  const std::uint64_t threads = arena_threads();
  const std::uint64_t tasks_for_least = is_rough ? 4 : std::clamp<std::uint64_t>(threads, 4, 32);
  return std::min(earlier_nodes * tasks_for_least / least_nodes, most_tasks_per_thread * threads);
}

/// At least `wanted` openings if the tree has so many, in order.
std::vector<Moves> split_tree(const Searcher& searcher, int bound, std::size_t wanted) {
  std::vector<Moves> openings{""};
  for (int depth = 1; depth < bound && !openings.empty() && openings.size() < wanted; ++depth) {
    constexpr std::size_t openings_per_task = 16;
    std::vector<std::uint8_t> is_admitted(openings.size() * move_count);
    for_each_range(is_admitted.size(), openings_per_task, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i)
        is_admitted[i] =
            searcher.admits(openings[i / move_count] + move_letters[i % move_count], bound) ? 1 : 0;
    });
    std::vector<Moves> longer;
    for (std::size_t i = 0; i < is_admitted.size(); ++i) {
      if (is_admitted[i] != 0)
        longer.push_back(openings[i / move_count] + move_letters[i % move_count]);
    }
    openings = std::move(longer);
  }
  return openings;
}

std::optional<Moves> complete(const Searcher& searcher, const Moves& opening, int bound,
                              Watch& watch) {
  std::optional<Moves> moves = opening;
  while (moves && std::ssize(*moves) < bound) moves = searcher.extend(*moves, bound, watch);
  return moves;
}

/// Each returns false if it was stopped.
bool search_alone(const Searcher& searcher, SearchState& state, const ShouldStop& should_stop) {
  Watch watch([&](std::uint64_t nodes) { return should_stop(state.bound, nodes); });
  if (auto moves = complete(searcher, "", state.bound, watch)) state.moves = std::move(moves);
  state.nodes += watch.nodes();
  return !watch.stopped();
}

/// Tasks are taken in order, and a solution cancels only those after its own.
bool search_in_parallel(const Searcher& searcher, SearchState& state, const ShouldStop& should_stop,
                        std::size_t tasks) {
  const std::vector<Moves> openings = split_tree(searcher, state.bound, tasks);
  std::atomic<std::size_t> first_solved = openings.size();
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  for_each_part(openings.size(), [&](std::size_t task) {
    if (task > first_solved || stopped) return;
    Watch watch([&](std::uint64_t nodes) {
      if (should_stop(state.bound, nodes)) stopped = true;
      return stopped || task > first_solved;
    });
    std::optional<Moves> moves = complete(searcher, openings[task], state.bound, watch);
    watch.report();
    const std::scoped_lock lock(mutex);
    state.nodes += watch.nodes();
    if (!moves || task > first_solved) return;
    first_solved = task;
    state.moves = std::move(moves);
  });
  return !stopped;
}

}  // namespace

Moves with_path(Moves opening, std::uint64_t path, int bound) {
  for (std::uint64_t unit = first_path_unit; unit > 0 && std::ssize(opening) < bound;
       unit /= move_count)
    opening += move_letters[path / unit % move_count];
  return opening;
}

void deepen(const Searcher& searcher, SearchState& state, const ShouldStop& should_stop) {
  state.bound = std::max(state.bound, searcher.estimate());
  // What an earlier call searched, perhaps under a weaker heuristic, is only a rough guide.
  for (std::uint64_t tasks = tasks_after(state.nodes, /*is_rough=*/true);; state.bound += 2) {
    const std::uint64_t before = state.nodes;
    const bool is_whole = tasks == 1 ? search_alone(searcher, state, should_stop)
                                     : search_in_parallel(searcher, state, should_stop, tasks);
    state.is_finished = is_whole && state.moves;
    if (!is_whole || state.moves) return;
    tasks = tasks_after(state.nodes - before, /*is_rough=*/false);
  }
}

}  // namespace puzzlebench::sliding::detail
