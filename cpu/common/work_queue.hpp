#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>

namespace puzzlebench::detail {

/// Hands the indices below a count to any number of threads, in rising order and each once.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t count) : count_(count) {}

  /// Calls `work` until no index is left. If it throws, the queue is emptied and keeps the
  /// exception.
  void serve(const std::function<void(std::size_t)>& work) {
    try {
      for (std::size_t i = next_++; i < count_; i = next_++) work(i);
    } catch (...) {
      next_ = count_;
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  /// Throws the first exception, if there was one. No thread may be serving.
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace puzzlebench::detail
