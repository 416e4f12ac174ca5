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
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/attempt.hpp"
#include "cpu/sliding/frame.hpp"
#include "cpu/sliding/tier_choice.hpp"

namespace puzzlebench::sliding {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();
/// The search before the cache is so much as looked at.
constexpr double first_round_s = 0.002;
constexpr double patience = 0.5;

void check_suits_device(std::span<const Board> boards, const SolveOptions& options) {
  const std::string backend = "the " + backend_names[options.backend] + " back end";
  if (options.algorithm != Algorithm::automatic && options.algorithm != Algorithm::patterns)
    throw UnavailableError(backend + " has only the search by patterns, and not " +
                           algorithm_names[options.algorithm]);
  for (const Board& board : boards) {
    if (detail::has_tables(board.shape())) continue;
    throw UnavailableError(
        backend + " takes boards of up to " + std::to_string(detail::max_table_cells) +
        " cells, in two or more rows and columns, and not " + board.shape().name());
  }
}

class Batch {
 public:
  Batch(std::span<const Board> boards, const SolveOptions& options, Tables& tables,
        const Control& control)
      : boards_(boards),
        options_(options),
        tables_(tables),
        control_(control),
        is_finished_(boards.size()) {
    attempts_.reserve(boards.size());
    while (attempts_.size() < boards.size()) attempts_.emplace_back(options, control);
    if (is_device(options.backend)) {
      check_suits_device(boards, options);
      device_ = device_for(options.backend, control);
    }
    const bool is_either =
        options.algorithm == Algorithm::automatic || options.algorithm == Algorithm::fast;
    if (!is_either && is_reference() != (options.algorithm == Algorithm::manhattan))
      throw InputError("manhattan is the reference back end's search, and its only one");
    if (options.algorithm == Algorithm::anytime && !std::ranges::all_of(boards, fits_a_beam))
      throw InputError("anytime takes boards of up to " + std::to_string(detail::max_beam_cells) +
                       " cells, and fast takes any");
  }

  std::vector<Solution> run() {
    std::map<Shape, std::vector<std::size_t>> by_shape;
    for (std::size_t i = 0; i < boards_.size(); ++i) by_shape[boards_[i].shape()].push_back(i);
    for (auto& [shape, pending] : by_shape) solve_shape(Target(options_.goal_for(shape)), pending);
    std::vector<Solution> solutions;
    solutions.reserve(attempts_.size());
    for (detail::Attempt& attempt : attempts_) solutions.push_back(std::move(attempt.solution));
    return solutions;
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

  [[nodiscard]] static bool fits_a_beam(const Board& board) {
    return board.shape().cells() <= detail::max_beam_cells;
  }

  [[nodiscard]] double seconds_left(const std::vector<std::size_t>& pending) const {
    double seconds = 0;
    for (const std::size_t i : pending) seconds += attempts_[i].seconds_left();
    return seconds;
  }

  [[nodiscard]] Control control_for_tables(const std::vector<std::size_t>& pending) const {
    Control limited = control_;
    if (options_.seconds) limited.stop_within((1 - detail::reserved_share) * seconds_left(pending));
    return limited;
  }

  [[nodiscard]] const Tables::Held* held_for(const Target& target) const {
    return tables_.held(target.goal.shape(), target.frame.blank_home());
  }

  /// Gets the tables to start with, and returns how many tiers may be climbed.
  std::size_t begin_shape(const Target& target, std::vector<std::size_t>& pending) {
    if (!options_.uses_tables() || !options_.may_get_tables) return 0;
    if (options_.tables) {
      const std::size_t tier = tier_named(*options_.tables, target.goal.shape());
      if (held_for(target) == nullptr || held_for(target)->tier != tier)
        get_tier(target, pending, tier);
      return 0;
    }
    // A catalogue takes a minute or two to build, and serves only a long optimal search.
    const std::size_t plain_tiers =
        std::ranges::count(detail::tiers_for(target.goal.shape()), 1U, &detail::Tier::partitions);
    std::size_t tiers_allowed = options_.algorithm == Algorithm::anytime ? plain_tiers : SIZE_MAX;
    if (tiers_allowed > 0 && options_.algorithm == Algorithm::patterns) {
      const Control limited = control_for_tables(pending);
      charge_to(pending, [&] {
        try {
          tables_.get_best(target.goal.shape(), plain_tiers, limited, target.frame.blank_home());
        } catch (const TimeLimitError&) {
          control_.check_time();  // If only the boards' own time has ended, they get any solution.
          tiers_allowed = 0;
        }
      });
    } else if (tiers_allowed > 0 && held_for(target) == nullptr && !device_) {
      search_round(target, pending, first_round_s);
    }
    return tiers_allowed;
  }

  void solve_shape(const Target& target, std::vector<std::size_t>& pending) {
    std::size_t tiers_allowed = begin_shape(target, pending);
    // A device cannot search without tables that fit it, so it gets them whatever the options say.
    if (device_ && held_for(target) == nullptr) get_tier(target, pending, 0);
    while (!pending.empty()) {
      const std::optional<Upgrade> upgrade =
          next_upgrade(target, tiers_allowed, seconds_left(pending));
      try {
        search_round(target, pending, upgrade ? patience * upgrade->seconds : for_ever);
      } catch (const MemoryLimitError&) {
        if (!device_ || held_for(target)->tier == 0 || options_.tables) throw;
        tiers_allowed = held_for(target)->tier;
        get_tier(target, pending, tiers_allowed - 1);
        continue;
      }
      if (!upgrade || pending.empty()) continue;
      const Control limited = control_for_tables(pending);
      charge_to(pending, [&] {
        try {
          tables_.get(target.goal.shape(), upgrade->tier, limited, target.frame.blank_home());
        } catch (const LimitError&) {
          tiers_allowed = upgrade->tier;
        }
      });
    }
  }

  void get_tier(const Target& target, const std::vector<std::size_t>& pending, std::size_t tier) {
    charge_to(pending,
              [&] { tables_.get(target.goal.shape(), tier, control_, target.frame.blank_home()); });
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
      if (2 * seconds < seconds_left && (!best || seconds < 2 * best->seconds)) {
        best = {tier, seconds};
      } else if (tier > 0) {
        break;  // The later tiers need this one's tables, and take a while to list.
      }
    }
    return best;
  }

  template <class Work>
  void charge_to(const std::vector<std::size_t>& pending, Work work) {
    const auto start = Clock::now();
    work();
    const double share = seconds_since(start) / static_cast<double>(pending.size());
    for (const std::size_t i : pending) attempts_[i].solution.table_seconds += share;
  }

  /// Leaves in `pending` the boards that it did not finish.
  void search_round(const Target& target, std::vector<std::size_t>& pending, double seconds) {
    const Tables::Held* held = options_.uses_tables() ? held_for(target) : nullptr;
    const auto start = Clock::now();
    const auto work_on = [&](std::size_t place) {
      attempts_[pending[place]].check_time();
      const double allowed = place == 0 ? seconds : seconds - seconds_since(start);
      if (allowed > 0) search(pending[place], target, held, allowed);
    };
    if (device_) {
      search_on_device(target, pending, *held, seconds);
    } else {
      for_each_instance(options_.backend, pending.size(), work_on);
    }
    std::erase_if(pending, [&](std::size_t i) { return is_finished_[i]; });
  }

  void search_on_device(const Target& target, const std::vector<std::size_t>& pending,
                        const Tables::Held& held, double seconds) {
    std::vector<detail::DeviceJob> jobs;
    for (const std::size_t i : pending) {
      if (is_finished_[i]) continue;
      const auto conclude = [&, i] { search(i, target, &held, 0); };
      if (is_solvable(boards_[i], target.goal)) {
        jobs.push_back(attempts_[i].job_for_device(target.frame.enter(boards_[i]), conclude));
      } else {
        conclude();
      }
    }
    const auto should_stop = [&, start = Clock::now()](int bound, std::uint64_t nodes) {
      tell_of_search(bound, nodes);
      return seconds_since(start) >= seconds || control_.should_stop();
    };
    deepen_on_device(*device_, jobs, held, should_stop, control_);
    if (!std::ranges::all_of(pending, [&](std::size_t i) { return is_finished_[i]; }))
      control_.check_time();
  }

  void search(std::size_t i, const Target& target, const Tables::Held* held, double seconds) {
    detail::Attempt& attempt = attempts_[i];
    if (is_solvable(boards_[i], target.goal)) {
      if (!attempt.work({target.frame.enter(boards_[i]), target.frame.blank_home(),
                         held != nullptr ? &held->heuristic : nullptr, seconds,
                         [&](int bound, std::uint64_t nodes) { tell_of_search(bound, nodes); }}))
        return;
      attempt.solution.moves = target.frame.leave(attempt.solution.moves.value_or(""));
    }
    const std::scoped_lock lock(mutex_);
    is_finished_[i] = true;
    for (; told_ < attempts_.size() && is_finished_[told_]; ++told_) {
      if (options_.on_solution) options_.on_solution(told_, attempts_[told_].solution);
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
  std::shared_ptr<Device> device_;  ///< Null on the CPU.
  std::vector<detail::Attempt> attempts_;
  std::vector<bool> is_finished_;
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
  return Batch(boards, options, tables, control).run();
}

Solution solve(const Board& board, const SolveOptions& options, const Control& control) {
  Tables tables;
  return solve({&board, 1}, options, tables, control)[0];
}

}  // namespace puzzlebench::sliding
