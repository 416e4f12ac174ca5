#include "cpu/sliding/device/rounds.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <tbb/parallel_for.h>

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
  Rounds(std::span<const DeviceJob> jobs, const LaneTree& tree, std::size_t most_subtrees,
         std::size_t lanes, const ShouldStop& should_stop, const Control& control)
      : waiting_(jobs),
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
    const DeviceJob* job = nullptr;
    double seconds_left = 0;
    Subtree root;
    Moves opening;  ///< The start of its first solution, once that is known.
    /// Those of the iteration in hand that are still to search, in order.
    std::vector<Subtree> subtrees;
    std::size_t piece = 0;         ///< How many of them a round takes.
    std::uint64_t last_nodes = 0;  ///< Of the iteration before.
    std::uint64_t nodes = 0;       ///< Of this one.
  };

  void take_up_waiting() {
    const std::size_t count = std::min(waiting_.size(), most_running_ - running_.size());
    for (const DeviceJob& job : waiting_.first(count)) {
      Running& running = running_.emplace_back();
      running.job = &job;
      running.seconds_left = job.seconds_allowed;
      running.last_nodes = job.state->nodes;
    }
    waiting_ = waiting_.subspan(count);
  }

  void begin_iteration(Running& running) const {
    SearchState& state = *running.job->state;
    const bool is_wide = tree_.tables().has_wide_nodes() && state.nodes > nodes_before_catalogue;
    if (running.opening.empty() &&
        (running.root.views.empty() || is_wide != running.root.is_wide()))
      running.root = tree_.root_of(running.job->board, is_wide, kernels_);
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

  [[nodiscard]] SlidingTask::Subtrees next_subtrees() const {
    SlidingTask::Subtrees all;
    for (std::uint32_t i = 0; i < running_.size(); ++i) {
      for (const Subtree& one : std::span(running_[i].subtrees).first(in_round(running_[i]))) {
        lanes::Trail trail = one.trail;
        trail.board = i;
        if (one.is_wide()) {
          all.wide.push_back(trail);
          all.wide_views.insert(all.wide_views.end(), one.views.begin(), one.views.end());
        } else {
          lanes::Node& node = all.narrow.emplace_back(lanes::Node{trail, {}});
          std::ranges::fill(node.views, lanes::View{lanes::View::none});
          std::ranges::copy(one.views, node.views);
        }
      }
    }
    return all;
  }

  void play_round(const SlidingTask::Search& search) {
    const auto start = Clock::now();
    take_up_waiting();
    tbb::parallel_for(std::size_t{0}, running_.size(), [&](std::size_t i) {
      if (running_[i].subtrees.empty()) begin_iteration(running_[i]);
    });
    const auto boards = static_cast<double>(running_.size());
    double seconds = running_[0].seconds_left;
    for (const Running& running : running_) seconds = std::min(seconds, running.seconds_left);
    const SlidingTask::Round round =
        search(next_subtrees(), running_.size(), [&](std::uint64_t nodes) {
          is_stopped_ = should_stop_(running_[0].job->state->bound, nodes);
          return is_stopped_ || seconds_since(start) >= boards * seconds;
        });
    const double share = seconds_since(start) / boards;
    tbb::parallel_for(std::size_t{0}, running_.size(), [&](std::size_t i) {
      Running& running = running_[i];
      *running.job->seconds_taken += share;
      running.seconds_left -= share;
      running.job->state->nodes += round.findings[i].nodes;
      running.nodes += round.findings[i].nodes;
      if (round.is_whole) advance(running, round.findings[i].path);
      if (has_ended(running)) running.job->on_end();
    });
    std::erase_if(running_, has_ended);
  }

  static bool has_ended(const Running& running) {
    return running.job->state->is_finished || running.seconds_left <= 0;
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
  const LaneTree& tree_;
  std::size_t most_running_;
  std::size_t most_subtrees_;
  std::size_t lanes_;
  const ShouldStop& should_stop_;
  const patterns::Kernels& kernels_;
  std::vector<Running> running_;
  bool is_stopped_ = false;
};

}  // namespace

void upload_tables(Device& device, const Tables::Held& held, const Control& control) {
  device.run(control, search_job, task_for(held, 1));
}

void deepen_on_device(Device& device, std::span<const DeviceJob> jobs, const Tables::Held& held,
                      const ShouldStop& should_stop, const Control& control) {
  if (jobs.empty()) return;
  SlidingTask task = task_for(held, jobs.size());
  const std::size_t lanes =
      device.tuning.search_lanes > 0 ? device.tuning.search_lanes : device.lanes();
  Rounds rounds(jobs, *held.lane_tree, task.most_subtrees, lanes, should_stop, control);
  task.drive = [&](const SlidingTask::Search& search) { rounds.run(search); };
  device.run(control, search_job, task);
}

}  // namespace puzzlebench::sliding::detail
