#include "kernels/device/pipelines.hpp"

#include "kernels/brainvita/dense_pipeline.hpp"
#include "kernels/brainvita/frontier_pipeline.hpp"
#include "kernels/samegame/rollout_pipeline.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

class SystemPipelines final : public Pipelines {
 public:
  explicit SystemPipelines(int index) : workspace_(index) {}

  Times take_times() override { return workspace_.take_times(); }
  void release_memory() override { workspace_.release(); }

  void check_room(std::uint64_t bytes, const Call& call) override {
    workspace_.check_room(bytes, call.memory_limit);
  }

  std::vector<LevelCounts> frontier(const FrontierTask& task, const Call& call) override {
    return finished([&] {
      return with_frontier(workspace_, task, call, [](auto& pipeline) { return pipeline.run(); });
    });
  }
  NeighbourBatch neighbours(const brainvita::detail::Geometry& geometry,
                            std::span<const std::uint64_t> positions, bool forwards,
                            const Call& call) override {
    FrontierTask task;
    task.geometry = geometry;
    task.likely_positions = static_cast<double>(positions.size()) * 4 * neighbours_per_position;
    return finished([&] {
      return with_frontier(workspace_, task, call, [&](auto& pipeline) {
        return pipeline.neighbours_of(positions, forwards);
      });
    });
  }
  std::vector<LevelCounts> dense(const dense::Tables& tables, const Call& call) override {
    return finished([&] { return run_dense(workspace_, tables, call); });
  }
  RolloutResult rollouts(const RolloutTask& task, const Call& call) override {
    return finished([&] { return run_rollouts(workspace_, task, call); });
  }

 private:
  /// No result leaves until every launch is known to have succeeded, and no work stays queued.
  template <class Run>
  std::invoke_result_t<Run> finished(Run run) {
    try {
      auto result = run();
      workspace_.synchronise();
      return result;
    } catch (...) {
      workspace_.synchronise();
      throw;
    }
  }

  Workspace workspace_;
};

std::unique_ptr<Pipelines> open(int index) { return std::make_unique<SystemPipelines>(index); }

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
