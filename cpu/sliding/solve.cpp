// Boards of one shape are searched in rounds. A round ends once it has taken half as long as the
// next tier of tables would, and each unfinished board goes on under that tier from the bound that
// it has reached. So an easy board never waits for a table, and a hard one wastes little.
#include "cpu/sliding/solve.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <mutex>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/fast.hpp"
#include "cpu/sliding/frame.hpp"
#include "cpu/sliding/reference.hpp"
#include "cpu/sliding/search/conflicts.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"

namespace puzzlebench::sliding {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();
/// The search before the cache is so much as looked at.
constexpr double first_round_s = 0.002;
constexpr double patience = 0.5;

class Batch {
 public:
  Batch(std::span<const Board> boards, const SolveOptions& options, Tables& tables,
        const Control& control)
      : boards_(boards),
        options_(options),
        tables_(tables),
        control_(control),
        solutions_(boards.size()),
        states_(boards.size()) {
    require_host(options.backend, "the sliding puzzle");
    const bool is_either =
        options.algorithm == Algorithm::automatic || options.algorithm == Algorithm::fast;
    if (!is_either && is_reference() != (options.algorithm == Algorithm::manhattan))
      throw InputError("manhattan is the reference back end's search, and its only one");
  }

  /// With `only_for_tables`, it leaves a shape as soon as it has all the tables that it will get.
  std::vector<Solution> run(bool only_for_tables) {
    std::map<Shape, std::vector<std::size_t>> by_shape;
    for (std::size_t i = 0; i < boards_.size(); ++i) by_shape[boards_[i].shape()].push_back(i);
    for (auto& [shape, pending] : by_shape)
      solve_shape(Target(options_.goal_for(shape)), pending, only_for_tables);
    return std::move(solutions_);
  }

 private:
  /// The goal of the boards of one shape.
  struct Target {
    explicit Target(Board board) : goal(std::move(board)), frame(goal) {}

    Board goal;
    detail::Frame frame;
  };

  struct Upgrade {
    std::size_t tier;
    double seconds;
  };

  [[nodiscard]] bool is_reference() const { return options_.backend == Backend::reference; }

  [[nodiscard]] bool uses_tables() const {
    return !is_reference() && (options_.algorithm == Algorithm::automatic ||
                               options_.algorithm == Algorithm::patterns);
  }

  [[nodiscard]] double seconds_left(std::size_t i) const {
    return options_.seconds.value_or(for_ever) - solutions_[i].seconds -
           solutions_[i].table_seconds;
  }

  [[nodiscard]] double seconds_left(const std::vector<std::size_t>& pending) const {
    double seconds = 0;
    for (const std::size_t i : pending) seconds += seconds_left(i);
    return seconds;
  }

  [[nodiscard]] const Tables::Held* held_for(const Target& target) const {
    return tables_.held(target.goal.shape(), target.frame.blank_home());
  }

  void solve_shape(const Target& target, std::vector<std::size_t>& pending, bool only_for_tables) {
    std::size_t tiers_allowed = uses_tables() && options_.may_get_tables ? SIZE_MAX : 0;
    if (tiers_allowed > 0 && options_.algorithm == Algorithm::patterns) {
      Control limited = control_;
      if (options_.seconds) limited.stop_within(seconds_left(pending));
      charge_to(pending, [&] {
        try {
          tables_.prepare(target.goal, limited);
        } catch (const TimeLimitError&) {
          control_.check_time();  // If only the boards' own time has ended, they get any solution.
          tiers_allowed = 0;
        }
      });
    } else if (tiers_allowed > 0 && held_for(target) == nullptr) {
      search_round(target, pending, first_round_s);
    }
    while (!pending.empty()) {
      const std::optional<Upgrade> upgrade =
          next_upgrade(target, tiers_allowed, seconds_left(pending));
      if (!upgrade && only_for_tables) return;
      search_round(target, pending, upgrade ? patience * upgrade->seconds : for_ever);
      if (!upgrade || pending.empty()) continue;
      Control limited = control_;
      if (options_.seconds) limited.stop_within(seconds_left(pending));
      charge_to(pending, [&] {
        try {
          tables_.get(target.goal.shape(), upgrade->tier, limited, target.frame.blank_home());
        } catch (const LimitError&) {
          tiers_allowed = upgrade->tier;
        }
      });
    }
  }

  /// The cheapest stronger tier that leaves time to use it. A stronger one still is preferred if it
  /// costs little more.
  [[nodiscard]] std::optional<Upgrade> next_upgrade(const Target& target, std::size_t tiers_allowed,
                                                    double seconds_left) const {
    if (tiers_allowed == 0) return std::nullopt;
    const std::vector<detail::Tier> tiers =
        detail::tiers_for(target.goal.shape(), target.frame.blank_home());
    const Tables::Held* held = held_for(target);
    std::optional<Upgrade> best;
    for (std::size_t tier = held != nullptr ? held->tier + 1 : 0;
         tier < std::min(tiers.size(), tiers_allowed); ++tier) {
      const double seconds = tables_.seconds_to_get(tiers[tier]);
      if (2 * seconds < seconds_left && (!best || seconds < 2 * best->seconds))
        best = {tier, seconds};
    }
    return best;
  }

  template <class Work>
  void charge_to(const std::vector<std::size_t>& pending, Work work) {
    const auto start = Clock::now();
    work();
    const double share = seconds_since(start) / static_cast<double>(pending.size());
    for (const std::size_t i : pending) solutions_[i].table_seconds += share;
  }

  /// Leaves in `pending` the boards that it did not finish.
  void search_round(const Target& target, std::vector<std::size_t>& pending, double seconds) {
    const Tables::Held* held = uses_tables() ? held_for(target) : nullptr;
    const auto start = Clock::now();
    const auto work_on = [&](std::size_t place) {
      control_.check_time();
      const double allowed = place == 0 ? seconds : seconds - seconds_since(start);
      if (allowed > 0) search(pending[place], target, held, allowed);
    };
    for_each_instance(options_.backend, pending.size(), work_on);
    std::erase_if(pending, [&](std::size_t i) { return states_[i].is_finished; });
  }

  void search(std::size_t i, const Target& target, const Tables::Held* held, double allowed) {
    const auto start = Clock::now();
    Solution& solution = solutions_[i];
    if (!is_solvable(boards_[i], target.goal)) {
      finish(i);
      return;
    }
    const Board board = target.frame.enter(boards_[i]);
    const int home = target.frame.blank_home();
    const double seconds = std::min(allowed, seconds_left(i));
    const detail::ShouldStop should_stop = [&](int bound, std::uint64_t nodes) {
      tell_of_search(bound, nodes);
      return seconds_since(start) >= seconds || control_.should_stop();
    };

    detail::SearchState state = states_[i];
    if (options_.algorithm == Algorithm::fast) {
      solution.algorithm = Algorithm::fast;
      state.bound = detail::estimate_by_conflicts(board, home);
    } else if (is_reference()) {
      solution.algorithm = Algorithm::manhattan;
      detail::search_plainly(board, state, should_stop, home);
    } else if (held == nullptr) {
      detail::search_by_conflicts(board, state, should_stop, home);
    } else {
      solution.algorithm = Algorithm::patterns;
      const auto& kernels = detail::patterns::kernels_for(control_.instruction_set);
      deepen(*kernels.searcher_for(board, held->heuristic), state, should_stop);
    }
    if (!state.is_finished) control_.check_time();
    const bool is_over = state.is_finished || options_.algorithm == Algorithm::fast ||
                         seconds_since(start) >= seconds_left(i);
    if (is_over && !state.moves) state.moves = detail::solve_line_by_line(board, home);
    add_traffic(board, solution.algorithm == Algorithm::patterns ? held : nullptr,
                state.nodes - solution.nodes);
    solution.seconds += seconds_since(start);
    solution.lower_bound = state.bound;
    solution.nodes = state.nodes;
    if (!is_over) {
      keep(i, std::move(state));
      return;
    }
    solution.moves = target.frame.leave(state.moves.value_or(""));
    finish(i);
  }

  /// A node has about two children, and each is looked up once for each view of the board. A search
  /// with no tables takes only the board from memory.
  void add_traffic(const Board& board, const Tables::Held* held, std::uint64_t nodes) const {
    const auto board_bytes = static_cast<double>(std::span(board.tiles()).size_bytes());
    control_.add_traffic(board_bytes, board_bytes);
    if (held == nullptr) return;
    std::size_t table_bytes = held->heuristic.pruner.bytes.size();
    for (const auto& pattern : held->heuristic.patterns) table_bytes += pattern.bits.bytes.size();
    const bool has_two_views = detail::can_reflect(board.shape(), held->heuristic.blank_home);
    const double look_ups = static_cast<double>(nodes) * (has_two_views ? 4 : 2);
    control_.add_traffic(look_ups * cache_line_bytes, static_cast<double>(table_bytes));
  }

  void keep(std::size_t i, detail::SearchState state) {
    const std::scoped_lock lock(mutex_);
    states_[i] = std::move(state);
  }

  void finish(std::size_t i) {
    const std::scoped_lock lock(mutex_);
    states_[i].is_finished = true;
    for (; told_ < states_.size() && states_[told_].is_finished; ++told_) {
      if (options_.on_solution) options_.on_solution(told_, solutions_[told_]);
    }
  }

  void tell_of_search(int bound, std::uint64_t nodes) {
    if (!options_.on_search) return;
    nodes_ += nodes;
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock)
      options_.on_search(bound, nodes_);
  }

  std::span<const Board> boards_;
  const SolveOptions& options_;
  Tables& tables_;
  const Control& control_;
  std::vector<Solution> solutions_;
  std::vector<detail::SearchState> states_;
  std::mutex mutex_;
  std::size_t told_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace

Board SolveOptions::goal_for(Shape shape) const {
  if (goal_board && goal_board->shape() != shape)
    throw InputError("the goal is " + goal_board->shape().name() + ", but a board is " +
                     shape.name());
  return goal_board ? *goal_board : Board::solved(shape, goal);
}

std::vector<Solution> solve(std::span<const Board> boards, const SolveOptions& options,
                            Tables& tables, const Control& control) {
  return Batch(boards, options, tables, control).run(/*only_for_tables=*/false);
}

Solution solve(const Board& board, const SolveOptions& options, const Control& control) {
  Tables tables;
  return solve({&board, 1}, options, tables, control)[0];
}

void get_tables_for(std::span<const Board> boards, const SolveOptions& options, Tables& tables,
                    const Control& control) {
  Batch(boards, options, tables, control).run(/*only_for_tables=*/true);
}

}  // namespace puzzlebench::sliding
