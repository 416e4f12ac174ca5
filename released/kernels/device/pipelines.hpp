// The pipelines by name. kernels/device/context.hpp runs any task, and knows no game.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kernels/brainvita/dense_tables.hpp"
#include "kernels/brainvita/frontier_task.hpp"
#include "kernels/device/context.hpp"
#include "kernels/samegame/rollout_task.hpp"

namespace puzzlebench::device {

class Pipelines {
 public:
  Pipelines() = default;
  Pipelines(const Pipelines&) = delete;
  Pipelines(Pipelines&&) = delete;
  Pipelines& operator=(const Pipelines&) = delete;
  Pipelines& operator=(Pipelines&&) = delete;
  virtual ~Pipelines() = default;

  virtual Times take_times() = 0;
  virtual void check_room(std::uint64_t bytes, const Call& call) = 0;
  virtual std::vector<LevelCounts> frontier(const FrontierTask& task, const Call& call) = 0;
  virtual NeighbourBatch neighbours(const brainvita::detail::Geometry& geometry,
                                    std::span<const std::uint64_t> positions, bool forwards,
                                    const Call& call) = 0;
  virtual std::vector<LevelCounts> dense(const dense::Tables& tables, const Call& call) = 0;
  virtual RolloutResult rollouts(const RolloutTask& task, const Call& call) = 0;
};

namespace detail {

class NamedPipelines final : public Pipelines {
 public:
  explicit NamedPipelines(Context& context) : context_(context) {}
  explicit NamedPipelines(std::unique_ptr<Context> owned)
      : context_(*owned), owned_(std::move(owned)) {}

  Times take_times() override { return context_.take_times(); }
  void check_room(std::uint64_t bytes, const Call& call) override {
    context_.check_room(bytes, call);
  }
  std::vector<LevelCounts> frontier(const FrontierTask& task, const Call& call) override {
    return context_.run(task, call);
  }
  NeighbourBatch neighbours(const brainvita::detail::Geometry& geometry,
                            std::span<const std::uint64_t> positions, bool forwards,
                            const Call& call) override {
    return context_.run(NeighboursTask{geometry, positions, forwards}, call);
  }
  std::vector<LevelCounts> dense(const dense::Tables& tables, const Call& call) override {
    return context_.run(tables, call);
  }
  RolloutResult rollouts(const RolloutTask& task, const Call& call) override {
    return context_.run(task, call);
  }

 private:
  Context& context_;
  std::unique_ptr<Context> owned_;
};

}  // namespace detail

namespace on_thrust {
[[nodiscard]] inline std::unique_ptr<Pipelines> open(int index) {
  return std::make_unique<detail::NamedPipelines>(open_context(index));
}
}  // namespace on_thrust

namespace on_cuda {
[[nodiscard]] inline std::unique_ptr<Pipelines> open(int index) {
  return std::make_unique<detail::NamedPipelines>(open_context(index));
}
}  // namespace on_cuda

}  // namespace puzzlebench::device
