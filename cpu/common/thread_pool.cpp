#include "cpu/common/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <exception>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace puzzlebench {

int hardware_threads() { return tbb::info::default_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  assert(threads >= 1 && threads <= max_threads);
  // An arena alone never gets more threads than there are cores.
  const tbb::global_control ceiling(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

std::size_t arena_threads() { return tbb::this_task_arena::max_concurrency(); }

void for_each_in_order(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) {
    work(0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  // If oneTBB saw the exception, it would cancel the loops inside the other items, and those would
  // go on as if their work were done.
  const auto take_turns = [&](std::size_t /*thread*/) {
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  };
  // If an outer loop were cancelled, a bound one would return as if all its work were done.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, std::min(count, arena_threads()), take_turns,
                    tbb::simple_partitioner{}, own);
  if (failure) std::rethrow_exception(failure);
}

void for_each_part(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::this_task_arena::isolate([&] { for_each_in_order(count, work); });
}

void for_each_instance(Backend backend, std::size_t count,
                       const std::function<void(std::size_t)>& work) {
  if (backend == Backend::reference) {
    for (std::size_t i = 0; i < count; ++i) work(i);
  } else {
    for_each_in_order(count, work);
  }
}

}  // namespace puzzlebench
