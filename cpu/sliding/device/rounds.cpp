#include "cpu/sliding/device/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <tbb/parallel_for.h>

#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/device/lane_tree.hpp"

namespace puzzlebench::sliding::detail {
namespace {

using device::SlidingTask;

constexpr const char* search_job = "the search with its tables";

/// A task with no `drive` yet. A round has room to split a few boards finely, or to give every lane
/// of a large GPU a board or two.
SlidingTask task_for(const Tables::Held& held, std::size_t boards) {
  if (!held.lane_tree)
    held.lane_tree =
        std::make_shared<LaneTree>(held.heuristic.tables[0].cohorts->shape(), held.heuristic);
  return {{held.lane_tree, &held.lane_tree->tables()},
          std::clamp<std::size_t>(boards, 1U << 14U, 1U << 17U),
          nullptr};
}

class Rounds {
 public:
  Rounds(std::span<const DeviceJob> jobs, const Frame& frame, const LaneTree& tree,
         std::size_t most_subtrees, std::size_t lanes, const ShouldStop& should_stop,
         const Control& control)
      : waiting_(jobs),
        frame_(frame),
        tree_(tree),
        most_running_(tree.tables().has_wide_nodes() ? SlidingTask::most_wide_subtrees
                                                     : most_subtrees),
        most_subtrees_(most_subtrees),
        lanes_(lanes),
        should_stop_(should_stop),
        kernels_(patterns::kernels_for(control.instruction_set)) {}

  void run(const SlidingTask::Search& search) {
    while (!is_stopped_ && !(running_.empty() && waiting_.empty())) play_round(search);
  }

 private:
  /// A board gets a subtree for each so many nodes of its last iteration, up to its share of the
  /// round. The device splits them further, but takes a launch for each few levels.
  static constexpr std::uint64_t nodes_per_subtree = 256;
  /// Finding a board in a whole catalogue takes as long as a small search, so that comes first.
  static constexpr std::uint64_t nodes_before_catalogue = 50'000;
  /// The host looks each of these up in every partition, so they are few.
  static constexpr std::size_t wide_subtrees = 192;

  struct Running {
    explicit Running(const DeviceJob& its_job)
        : job(&its_job), seconds_left(job->seconds_allowed), last_nodes(job->state->nodes) {}

    const DeviceJob* job;
    double seconds_left;
    Subtree root;
    Moves opening;  ///< The start of its first solution, once that is known.
    /// Those of the iteration in hand that are still to search, in order.
    std::vector<Subtree> subtrees;
    std::size_t piece = 0;     ///< How many of them a round takes.
    std::uint64_t last_nodes;  ///< Of the iteration before.
    std::uint64_t nodes = 0;   ///< Of this one.
  };

  /// What a board brings to a round.
  struct Demand {
    std::size_t narrow = 0;
    std::size_t wide = 0;
    double seconds_left = HUGE_VAL;

    Demand operator+(const Demand& other) const {
      return {narrow + other.narrow, wide + other.wide, std::min(seconds_left, other.seconds_left)};
    }
  };

  /// Takes up waiting boards, and sets out the round's subtrees. Returns the least time that a
  /// board has left. A GPU finishes a round as fast as one thread could walk its boards, so all
  /// the threads share each step.
  double prepare_round() {
    const std::size_t old = running_.size();
    const auto fresh = waiting_.first(std::min(waiting_.size(), most_running_ - old));
    waiting_ = waiting_.subspan(fresh.size());
    running_.resize(old + fresh.size());
    before_.resize(running_.size() + 1);
    tbb::parallel_for(std::size_t{0}, running_.size(), [&](std::size_t i) {
      if (i >= old) running_[i] = std::make_unique<Running>(fresh[i - old]);
      Running& running = *running_[i];
      if (running.subtrees.empty()) begin_iteration(running);
      Demand& demand = before_[i + 1] = {.seconds_left = running.seconds_left};
      (running.root.is_wide() ? demand.wide : demand.narrow) = in_round(running);
    });
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
    const Demand& all = before_.back();
    reserve_in_parallel(subtrees_.narrow, all.narrow);
    subtrees_.narrow.resize(all.narrow);
    subtrees_.wide.resize(all.wide);
    subtrees_.wide_views.resize(all.wide * tree_.tables().partitions);
    tbb::parallel_for(std::size_t{0}, running_.size(), [&](std::size_t i) { set_out(i); });
    return all.seconds_left;
  }

  void begin_iteration(Running& running) const {
    SearchState& state = *running.job->state;
    const bool is_wide = tree_.tables().has_wide_nodes() && state.nodes > nodes_before_catalogue;
    if (running.opening.empty() &&
        (running.root.views.empty() || is_wide != running.root.is_wide()))
      running.root = tree_.root_of(frame_.enter(*running.job->board), is_wide, kernels_);
    state.bound = std::max<int>(state.bound, running.root.trail.moves_left);
    if (state.bound == 0) return;
    const std::size_t most =
        running.root.is_wide() ? wide_subtrees : most_subtrees_ / running_.size();
    running.subtrees =
        tree_.split(tree_.after(running.root, state.bound, running.opening),
                    std::min<std::uint64_t>(most, running.last_nodes / nodes_per_subtree));
    running.piece = running.subtrees.size() / pieces_for(running);
  }

  /// A device searches all its subtrees at once, so it cannot stop at the first solution as the CPU
  /// does. Under a catalogue, where nodes cost most, an iteration goes in order and in pieces, each
  /// about as large as the whole iteration before. None is too small to fill the device.
  [[nodiscard]] std::size_t pieces_for(const Running& running) const {
    constexpr std::uint64_t growth = 8;
    constexpr std::uint64_t least_nodes_per_lane = 4;
    if (!running.root.is_wide()) return 1;
    return std::clamp<std::uint64_t>(
        growth * running.last_nodes * running_.size() / (least_nodes_per_lane * lanes_), 1, growth);
  }

  /// Of a board's subtrees, the number that go into this round.
  [[nodiscard]] std::size_t in_round(const Running& running) const {
    const std::size_t room =
        (running.root.is_wide() ? SlidingTask::most_wide_subtrees : most_subtrees_) /
        running_.size();
    return std::min(running.subtrees.size(), std::clamp<std::size_t>(running.piece, 1, room));
  }

  void set_out(std::size_t board) {
    const Running& running = *running_[board];
    Demand place = before_[board];
    for (const Subtree& one : std::span(running.subtrees).first(in_round(running))) {
      lanes::Trail trail = one.trail;
      trail.board = static_cast<std::uint32_t>(board);
      if (running.root.is_wide()) {
        std::ranges::copy(one.views, &subtrees_.wide_views[place.wide * one.views.size()]);
        subtrees_.wide[place.wide++] = trail;
      } else {
        lanes::Node& node = subtrees_.narrow[place.narrow++] = {trail, {}};
        std::ranges::fill(node.views, lanes::View{lanes::View::none});
        std::ranges::copy(one.views, node.views);
      }
    }
  }

  void play_round(const SlidingTask::Search& search) {
    const auto start = Clock::now();
    const double seconds = prepare_round();
    const auto boards = static_cast<double>(running_.size());
    const SlidingTask::Round round = search(subtrees_, running_.size(), [&](std::uint64_t nodes) {
      is_stopped_ = should_stop_(running_[0]->job->state->bound, nodes);
      return is_stopped_ || seconds_since(start) >= boards * seconds;
    });
    const double share = seconds_since(start) / boards;
    tbb::parallel_for(std::size_t{0}, running_.size(), [&](std::size_t i) {
      Running& running = *running_[i];
      *running.job->seconds_taken += share;
      running.seconds_left -= share;
      running.job->state->nodes += round.findings[i].nodes;
      running.nodes += round.findings[i].nodes;
      if (round.is_whole) advance(running, round.findings[i].path);
      if (!running.job->state->is_finished && running.seconds_left > 0) return;
      running.job->on_end();
      running_[i].reset();
    });
    std::erase(running_, nullptr);
  }

  /// A path holds only some moves, so a long solution takes further, tiny rounds.
  void advance(Running& running, std::uint64_t path) const {
    SearchState& state = *running.job->state;
    std::vector<Subtree>& subtrees = running.subtrees;
    subtrees.erase(subtrees.begin(),
                   subtrees.begin() + static_cast<std::ptrdiff_t>(in_round(running)));
    if (path != SlidingTask::no_path) {
      running.opening = with_path(running.opening, path, state.bound);
      running.last_nodes = 0;
      subtrees.clear();
    } else if (subtrees.empty() && state.bound > 0) {
      state.bound += 2;
      running.last_nodes = std::exchange(running.nodes, 0);
    }
    state.is_finished = std::ssize(running.opening) == state.bound;
    if (state.is_finished) state.moves = running.opening;
  }

  std::span<const DeviceJob> waiting_;
  const Frame& frame_;
  const LaneTree& tree_;
  std::size_t most_running_;
  std::size_t most_subtrees_;
  std::size_t lanes_;
  const ShouldStop& should_stop_;
  const patterns::Kernels& kernels_;
  std::vector<std::unique_ptr<Running>> running_;
  std::vector<Demand> before_;  ///< For each of those, the sum over the ones before it.
  SlidingTask::Subtrees subtrees_;
  bool is_stopped_ = false;
};

}  // namespace

void upload_tables(Device& device, const Tables::Held& held, const Control& control) {
  device.run(control, search_job, task_for(held, 1));
}

void deepen_on_device(Device& device, std::span<const DeviceJob> jobs, const Frame& frame,
                      const Tables::Held& held, const ShouldStop& should_stop,
                      const Control& control) {
  if (jobs.empty()) return;
  SlidingTask task = task_for(held, jobs.size());
  const std::size_t lanes =
      device.tuning.search_lanes > 0 ? device.tuning.search_lanes : device.lanes();
  Rounds rounds(jobs, frame, *held.lane_tree, task.most_subtrees, lanes, should_stop, control);
  task.drive = [&](const SlidingTask::Search& search) { rounds.run(search); };
  device.run(control, search_job, task);
}

}  // namespace puzzlebench::sliding::detail
