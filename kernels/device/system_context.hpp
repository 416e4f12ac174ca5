#pragma once

#include <any>
#include <cstdint>
#include <stdexcept>

#include "kernels/device/workspace.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// The context on this compilation's system. Each of `Tasks` has a function
/// `run_pipeline(Workspace&, const Task&, const Call&)` in this namespace.
template <class... Tasks>
class SystemContext final : public Context {
 public:
  explicit SystemContext(int index) : workspace_(index) {}

  [[nodiscard]] std::size_t lanes() const override { return workspace_.lanes(); }
  [[nodiscard]] std::uint64_t usable_bytes() const override { return workspace_.usable_bytes(); }
  Times take_times() override { return workspace_.take_times(); }
  void release_memory() override { workspace_.release(); }
  void check_room(std::uint64_t bytes, const Call& call) override {
    workspace_.check_room(bytes, call.memory_limit);
  }

 private:
  /// No result leaves until every launch is known to have succeeded, and no work stays queued.
  std::any run_any(const std::any& task, const Call& call) override {
    std::any result;
    workspace_.tune(call.tuning);
    try {
      (run_if_is<Tasks>(task, call, result), ...);
    } catch (...) {
      workspace_.synchronise();
      throw;
    }
    workspace_.synchronise();
    if (!result.has_value())
      throw std::logic_error("kernels/backends/pipelines.cpp does not list the task");
    return result;
  }

  template <class Task>
  void run_if_is(const std::any& task, const Call& call, std::any& result) {
    if (const auto* const held = std::any_cast<const Task*>(&task))
      result = run_pipeline(workspace_, **held, call);
  }

  Workspace workspace_;
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
