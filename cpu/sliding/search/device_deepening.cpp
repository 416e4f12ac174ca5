#include "cpu/sliding/search/device_deepening.hpp"

#include <algorithm>
#include <vector>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/search/lane_tree.hpp"

namespace puzzlebench::sliding::detail {
namespace {

using device::SlidingTask;

class DeviceDeepening {
 public:
  DeviceDeepening(std::span<const DeviceJob> jobs, const Heuristic& heuristic,
                  const ShouldStop& should_stop, const Control& control)
      : waiting_(jobs),
        heuristic_(heuristic),
        should_stop_(should_stop),
        kernels_(patterns::kernels_for(control.instruction_set)),
        tree_(jobs[0].board.shape(), heuristic) {}

  [[nodiscard]] SlidingTask task() {
    SlidingTask task = tree_.task();
    task.drive = [this](const SlidingTask::Search& search) {
      while (!is_stopped_ && !(running_.empty() && waiting_.empty())) play_round(search);
    };
    return task;
  }

 private:
  /// A board gets a subtree for each so many nodes that it has had, up to its share of the round.
  /// The device splits them further, but takes a launch for each few levels.
  static constexpr std::uint64_t nodes_per_subtree = 256;

  struct Running {
    const DeviceJob* job = nullptr;
    lanes::Node root{};
    Moves opening;  ///< The start of its first solution, once that is known.
    double seconds_left = 0;
  };

  void take_up_waiting() {
    const std::size_t first = running_.size();
    const std::size_t count = std::min(waiting_.size(), SlidingTask::most_subtrees - first);
    running_.resize(first + count);
    for_each_part(count, [&](std::size_t i) {
      const DeviceJob& job = waiting_[i];
      const lanes::Node root =
          tree_.root_of(job.board, kernels_.distances_of(job.board, heuristic_));
      job.state->bound = std::max<int>(job.state->bound, root.moves_left);
      running_[first + i] = {&job, root, "", job.seconds_allowed};
    });
    waiting_ = waiting_.subspan(count);
  }

  [[nodiscard]] std::vector<lanes::Node> subtrees() const {
    std::vector<lanes::Node> all;
    for (std::uint32_t i = 0; i < running_.size(); ++i) {
      const SearchState& state = *running_[i].job->state;
      if (state.bound == 0) continue;
      lanes::Node node = tree_.after(running_[i].root, state.bound, running_[i].opening);
      node.board = i;
      const std::size_t most = std::min<std::uint64_t>(SlidingTask::most_subtrees / running_.size(),
                                                       state.nodes / nodes_per_subtree);
      std::ranges::copy(tree_.split(node, most), std::back_inserter(all));
    }
    return all;
  }

  void play_round(const SlidingTask::Search& search) {
    const auto start = Clock::now();
    take_up_waiting();
    const auto boards = static_cast<double>(running_.size());
    const double seconds =
        boards * std::ranges::min(running_, {}, &Running::seconds_left).seconds_left;
    const SlidingTask::Round round = search(subtrees(), running_.size(), [&](std::uint64_t nodes) {
      is_stopped_ = should_stop_(running_[0].job->state->bound, nodes);
      return is_stopped_ || seconds_since(start) >= seconds;
    });
    const double share = seconds_since(start) / boards;
    for (std::size_t i = 0; i < running_.size(); ++i) {
      Running& running = running_[i];
      *running.job->seconds_taken += share;
      running.seconds_left -= share;
      running.job->state->nodes += round.findings[i].nodes;
      if (round.is_whole) advance(running, round.findings[i].path);
    }
    std::erase_if(running_, [](const Running& running) {
      const bool has_ended = running.job->state->is_finished || running.seconds_left <= 0;
      if (has_ended) running.job->on_end();
      return has_ended;
    });
  }

  /// A path holds only some moves, so a long solution takes further, tiny rounds.
  static void advance(Running& running, std::uint64_t path) {
    SearchState& state = *running.job->state;
    if (path != SlidingTask::no_path) {
      running.opening = with_path(running.opening, path, state.bound);
    } else if (state.bound > 0) {
      state.bound += 2;
    }
    state.is_finished = std::ssize(running.opening) == state.bound;
    if (state.is_finished) state.moves = running.opening;
  }

  std::span<const DeviceJob> waiting_;
  const Heuristic& heuristic_;
  const ShouldStop& should_stop_;
  const patterns::Kernels& kernels_;
  LaneTree tree_;
  std::vector<Running> running_;
  bool is_stopped_ = false;
};

}  // namespace

void deepen_on_device(Device& device, std::span<const DeviceJob> jobs, const Heuristic& heuristic,
                      const ShouldStop& should_stop, const Control& control) {
  if (jobs.empty()) return;
  DeviceDeepening deepening(jobs, heuristic, should_stop, control);
  device.with_context(control, "the search with its tables",
                      [&](device::Context& context, const device::Call& call) {
                        context.run(deepening.task(), call);
                      });
}

}  // namespace puzzlebench::sliding::detail
