#pragma once

#include <cstdint>
#include <functional>
#include <thread>

#include "cpu/common/control.hpp"

namespace puzzlebench::bench {

/// A limit on the resident memory of this whole process. Make it before the input is read.
class MemoryLimit {
 public:
  MemoryLimit(std::uint64_t bytes, int threads);

  /// Gives a solver what the program and its input have left.
  void apply_to(Control& control) const;

  /// From now on, another thread calls `on_excess` if the process passes the limit by `grace`. That
  /// catches what no solver plans for, such as a large batch and its answers.
  void watch(std::uint64_t grace, std::function<void()> on_excess);

 private:
  std::uint64_t limit_;
  std::uint64_t for_threads_;
  std::uint64_t program_;  ///< With its threads.
  std::jthread watcher_;
};

}  // namespace puzzlebench::bench
