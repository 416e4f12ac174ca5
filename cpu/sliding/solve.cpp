// Solves a batch, one shape at a time. Its boards are searched in rounds, between which
// tier_climb.hpp may get stronger tables.
#include "cpu/sliding/solve.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "cpu/common/page_buffer.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/board_search.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/device/limits.hpp"
#include "cpu/sliding/ranking/guide.hpp"
#include "cpu/sliding/tier_climb.hpp"

namespace puzzlebench::sliding {
namespace {

void check_algorithm(std::span<const Board> boards, const SolveOptions& options) {
  const Algorithm algorithm = options.algorithm;
  if (is_device(options.backend)) {
    if (algorithm != Algorithm::automatic && algorithm != Algorithm::patterns)
      throw UnavailableError("the " + backend_names[options.backend] +
                             " back end has only the search by patterns, and not " +
                             algorithm_names[algorithm]);
    for (const Board& board : boards) detail::check_suits_device(board.shape(), options.backend);
  }
  const bool suits_both = algorithm == Algorithm::automatic || algorithm == Algorithm::fast;
  if (!suits_both && (options.backend == Backend::reference) != (algorithm == Algorithm::manhattan))
    throw InputError("manhattan is the reference back end's search, and its only one");
  const auto fits_a_beam = [](const Board& board) {
    return board.shape().cells() <= detail::max_beam_cells;
  };
  if (algorithm == Algorithm::anytime && !std::ranges::all_of(boards, fits_a_beam))
    throw InputError("anytime takes boards of up to " + std::to_string(detail::max_beam_cells) +
                     " cells, and fast takes any");
}

class BatchSolver {
 public:
  BatchSolver(std::span<const Board> boards, const SolveOptions& options, Tables& tables,
              const Control& control)
      : boards_(boards),
        options_(options),
        tables_(tables),
        control_(control),
        is_finished_(boards.size()) {
    reserve_in_parallel(searches_, boards.size());
    while (searches_.size() < boards.size()) searches_.emplace_back(options, control);
    if (is_device(options.backend)) device_ = device_for(options.backend, control);
  }

  std::vector<Solution> run() {
    std::map<Shape, std::vector<std::size_t>> by_shape;
    for (std::size_t i = 0; i < boards_.size(); ++i) by_shape[boards_[i].shape()].push_back(i);
    for (auto& [shape, pending] : by_shape) solve_shape(Target(options_.goal_for(shape)), pending);
    std::vector<Solution> solutions;
    reserve_in_parallel(solutions, searches_.size());
    for (detail::BoardSearch& board_search : searches_)
      solutions.push_back(std::move(board_search.solution));
    return solutions;
  }

 private:
  static constexpr std::size_t boards_per_task = 4096;  ///< In a step that takes each no time.

  /// The goal of the boards of one shape.
  struct Target {
    explicit Target(Board board) : goal(std::move(board)), frame(goal) {}

    Board goal;
    detail::Frame frame;
  };

  [[nodiscard]] double seconds_spare(const std::vector<std::size_t>& pending) const {
    if (!options_.seconds) return HUGE_VAL;
    double seconds = 0;
    for (const std::size_t i : pending) seconds += searches_[i].seconds_spare(boards_[i].shape());
    return seconds;
  }

  [[nodiscard]] Control control_for_tables(const std::vector<std::size_t>& pending) const {
    Control limited = control_;
    if (options_.seconds)
      limited.stop_within((1 - detail::reserved_share) * seconds_spare(pending));
    return limited;
  }

  void solve_shape(const Target& target, std::vector<std::size_t>& pending) {
    detail::TierClimb tiers(target.goal.shape(), target.frame.blank_home(), options_, tables_,
                            control_);
    charge_to(pending, [&] { tiers.start(control_for_tables(pending)); });
    while (!pending.empty()) {
      try {
        search_round(target, tiers.held(), pending, tiers.plan_round(seconds_spare(pending)));
      } catch (const MemoryLimitError&) {
        bool has_smaller = false;
        charge_to(pending, [&] { has_smaller = tiers.step_down(); });
        if (!has_smaller) throw;
        continue;
      }
      if (!pending.empty()) charge_to(pending, [&] { tiers.step_up(control_for_tables(pending)); });
    }
  }

  /// Shares the time that `work` takes among the boards, as time spent on tables. Where there are
  /// none to get it is not called, since reading the clock would show in an easy board's time.
  template <class Work>
  void charge_to(const std::vector<std::size_t>& pending, Work work) {
    if (!options_.uses_tables() || (!options_.may_get_tables && !device_)) return;
    const auto start = Clock::now();
    work();
    const double seconds = seconds_since(start);
    const double spare = seconds_spare(pending);
    for_each_range(pending.size(), boards_per_task, [&](std::size_t first, std::size_t end) {
      for (const std::size_t i : std::span(pending).subspan(first, end - first))
        searches_[i].share_table_time(boards_[i].shape(), seconds, pending.size(), spare);
    });
  }

  /// Leaves in `pending` the boards that it did not finish.
  void search_round(const Target& target, const Tables::Held* held,
                    std::vector<std::size_t>& pending, double seconds) {
    const auto start = Clock::now();
    std::atomic<bool> is_over = false;
    const auto work_on = [&](std::size_t place) {
      if (is_over) return;
      searches_[pending[place]].check_time();
      const double allowed =
          place == 0 || std::isinf(seconds) ? seconds : seconds - seconds_since(start);
      if (allowed > 0) {
        search(pending[place], target, held, allowed);
      } else {
        is_over = true;
      }
    };
    if (device_) {
      search_on_device(target, pending, *held, seconds);
    } else {
      for_each_instance(options_.backend, pending.size(), work_on);
    }
    std::erase_if(pending, [&](std::size_t i) { return is_finished_[i].load(); });
  }

  void search_on_device(const Target& target, const std::vector<std::size_t>& pending,
                        const Tables::Held& held, double seconds) {
    const auto conclude = [&](std::size_t i) { search(i, target, &held, 0); };
    for_each_index(pending.size(), [&](std::size_t place) {
      const std::size_t i = pending[place];
      if (!is_finished_[i] && !is_solvable(boards_[i], target.goal)) conclude(i);
    });
    std::vector<detail::DeviceJob> jobs;
    reserve_in_parallel(jobs, pending.size());
    for (const std::size_t i : pending) {
      if (!is_finished_[i])
        jobs.push_back(searches_[i].job_for_device(boards_[i], [&conclude, i] { conclude(i); }));
    }
    const auto should_stop = [&, start = Clock::now()](int bound, std::uint64_t nodes) {
      report_progress(bound, nodes);
      return seconds_since(start) >= seconds || control_.should_stop();
    };
    deepen_on_device(*device_, jobs, target.frame, held, should_stop, control_);
    if (!std::ranges::all_of(pending, [&](std::size_t i) { return is_finished_[i].load(); }))
      control_.check_time();
  }

  void search(std::size_t i, const Target& target, const Tables::Held* held, double seconds) {
    detail::BoardSearch& board_search = searches_[i];
    if (is_solvable(boards_[i], target.goal)) {
      if (!board_search.work(
              {target.frame.enter(boards_[i]), target.frame.blank_home(),
               held != nullptr ? &held->heuristic : nullptr, seconds,
               [&](int bound, std::uint64_t nodes) { report_progress(bound, nodes); },
               options_.seconds ? std::max<std::size_t>(1, arena_threads() / boards_.size()) : 1}))
        return;
      board_search.solution.moves = target.frame.leave(board_search.solution.moves.value_or(""));
    }
    if (options_.on_finish) options_.on_finish(i, board_search.solution);
    is_finished_[i] = true;
    if (!options_.on_solution) return;
    const std::scoped_lock lock(mutex_);
    for (; solutions_reported_ < searches_.size() && is_finished_[solutions_reported_];
         ++solutions_reported_)
      options_.on_solution(solutions_reported_, searches_[solutions_reported_].solution);
  }

  void report_progress(int bound, std::uint64_t nodes) {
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
  std::vector<detail::BoardSearch> searches_;
  std::vector<std::atomic<bool>> is_finished_;
  std::mutex mutex_;
  std::size_t solutions_reported_ = 0;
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
  check_algorithm(boards, options);
  if (!options.seconds) return BatchSolver(boards, options, tables, control).run();
  // On the largest boards even the narrowest beams take half of this, on each thread.
  constexpr std::uint64_t least_bytes_for_beams = std::uint64_t{5} << 20U;
  std::vector<Solution> solutions;
  with_fewer_threads(control.memory_limit / least_bytes_for_beams,
                     [&] { solutions = BatchSolver(boards, options, tables, control).run(); });
  return solutions;
}

Solution solve(const Board& board, const SolveOptions& options, const Control& control) {
  Tables tables;
  return solve({&board, 1}, options, tables, control)[0];
}

}  // namespace puzzlebench::sliding
