#include "cpu/sliding/tier_choice.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "cpu/common/available_memory.hpp"
#include "cpu/sliding/board_search.hpp"
#include "cpu/sliding/core/frame.hpp"

namespace puzzlebench::sliding {
namespace {

/// The nodes that the boards must take, under the tier before, to be worth this one. A catalogue
/// takes about a minute to build, and the other tiers a few seconds at most.
std::uint64_t nodes_that_earn(const std::vector<detail::Tier>& tiers, std::size_t tier) {
  if (tiers[tier].partitions > 1) return tiers[tier - 1].partitions > 1 ? 5'000'000 : 10'000'000;
  return tier == 0 ? 100'000 : 1'000'000;
}

/// Whether the boards take over `most` nodes. They are searched on one thread, where the count is
/// the same every time. They are within their frame.
bool take_over(std::uint64_t most, const std::vector<Board>& boards, int blank_home,
               const Tables::Held* held, const Control& control) {
  std::uint64_t nodes = 0;
  Control counting = control;
  std::uint64_t in_this_board = 0;
  counting.stop_requested = [&] { return nodes + in_this_board > most || control.should_stop(); };
  const SolveOptions options;
  const auto search = [&](const Board& board) {
    detail::BoardSearch board_search(options, counting);
    in_this_board = 0;
    board_search.work({board, blank_home, held != nullptr ? &held->heuristic : nullptr, HUGE_VAL,
                       [&](int /*bound*/, std::uint64_t more) { in_this_board += more; }});
    nodes += board_search.solution.nodes;
  };
  try {
    tbb::task_arena(1).execute([&] {
      for (auto board = boards.begin(); board != boards.end() && nodes <= most; ++board)
        search(*board);
    });
    return nodes > most;
  } catch (const TimeLimitError&) {
    control.check_time();
    return true;
  }
}

/// Climbs the tiers for as long as the boards earn the next one, and it fits.
void climb(const std::vector<Board>& boards, Shape shape, int blank_home,
           const SolveOptions& options, Tables& tables, const Control& control) {
  const std::vector<detail::Tier> tiers = detail::tiers_for(shape);
  for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
    const bool is_plain = tiers[tier].partitions == 1;
    if (!is_plain && options.algorithm == Algorithm::anytime) return;
    const Tables::Held* const held = tables.held(shape, blank_home);
    if (held != nullptr && held->tier >= tier) continue;
    const bool is_needed = (is_plain && options.algorithm == Algorithm::patterns) ||
                           (tier == 0 && is_device(options.backend));
    if (!is_needed && !take_over(nodes_that_earn(tiers, tier), boards, blank_home, held, control))
      return;
    try {
      tables.get(shape, tier, control, blank_home);
    } catch (const MemoryLimitError&) {
      if (is_needed && tier == 0) throw;
      return;
    }
  }
}

}  // namespace

std::size_t tier_named(std::string_view name, Shape shape) {
  std::string wanted = to_lower(name);
  std::erase(wanted, ' ');
  std::vector<std::string> names;
  for (const detail::Tier& tier : detail::tiers_for(shape)) {
    std::erase(names.emplace_back(tier.name().substr(shape.name().size())), ' ');
    if (wanted == names.back() || wanted == shape.name() + names.back()) return names.size() - 1;
  }
  throw InputError(fmt::format("a {} board has no tables named {}{}", shape.name(), quote(name),
                               names.empty() ? "" : "; its tiers are named " + join(names)));
}

std::string get_tables_for(std::span<const Board> boards, const SolveOptions& options,
                           Tables& tables, const Control& control) {
  if (!options.uses_tables()) return "none";
  std::map<Shape, std::vector<Board>> by_shape;
  for (const Board& board : boards) by_shape[board.shape()].push_back(board);
  // On a device the limit is of its own memory, and by default there is none.
  Control on_host = control;
  on_host.memory_limit = std::min(control.memory_limit, available_memory());
  tables.needs_room_to_build = !options.tables;
  std::vector<std::string> names;
  for (auto& [shape, own] : by_shape) {
    const Board goal = options.goal_for(shape);
    const detail::Frame frame(goal);
    std::erase_if(own, [&](const Board& board) { return !is_solvable(board, goal); });
    for (Board& board : own) board = frame.enter(board);
    if (options.tables) {
      tables.get(shape, tier_named(*options.tables, shape), on_host, frame.blank_home());
    } else {
      climb(own, shape, frame.blank_home(), options, tables, on_host);
    }
    const Tables::Held* const held = tables.held(shape, frame.blank_home());
    if (held == nullptr) continue;
    if (control.device) detail::upload_tables(*control.device, *held, control);
    names.push_back(detail::tiers_for(shape)[held->tier].name());
  }
  return names.empty() ? "none" : join(names);
}

}  // namespace puzzlebench::sliding
