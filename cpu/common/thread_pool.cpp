#include "cpu/common/thread_pool.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "cpu/common/control_groups.hpp"
#include "cpu/common/work_queue.hpp"

namespace puzzlebench {

int usable_processors() { return tbb::info::default_concurrency(); }

int hardware_threads() {
  static const double quota = ControlGroups().cpu_quota().value_or(max_threads);
  return static_cast<int>(std::min<double>(usable_processors(), std::ceil(quota)));
}

void with_threads(int threads, const std::function<void()>& work) {
  assert(threads >= 1 && threads <= max_threads);
  // An arena alone never gets more threads than there are cores.
  const tbb::global_control ceiling(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

void with_fewer_threads(std::size_t most, const std::function<void()>& work) {
  most >= arena_threads() ? work()
                          : tbb::task_arena(std::max(1, static_cast<int>(most))).execute(work);
}

std::size_t arena_threads() { return tbb::this_task_arena::max_concurrency(); }

std::size_t arena_thread() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

void for_each_in_order(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count <= 1 || arena_threads() == 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  detail::WorkQueue queue(count);
  // If oneTBB saw the exception, it would cancel the loops inside the other items, and those would
  // go on as if their work were done.
  const auto take_turns = [&](std::size_t /*thread*/) { queue.serve(work); };
  // If an outer loop were cancelled, a bound one would return as if all its work were done.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, std::min(count, arena_threads()), take_turns,
                    tbb::simple_partitioner{}, own);
  queue.rethrow();
}

void for_each_part(std::size_t count, const std::function<void(std::size_t)>& work) {
  count == 1 ? work(0) : tbb::this_task_arena::isolate([&] { for_each_in_order(count, work); });
}

void for_each_range(std::size_t count, std::size_t size,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t ranges = (count + size - 1) / size;
  const auto work_on = [&](std::size_t i) { work(i * size, std::min(count, (i + 1) * size)); };
  if (ranges <= 1 || arena_threads() == 1) {
    for (std::size_t i = 0; i < ranges; ++i) work_on(i);
    return;
  }
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, ranges, work_on, tbb::simple_partitioner{}, own); });
}

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
  for_each_range(count, 1, [&](std::size_t index, std::size_t /*end*/) { work(index); });
}

void for_each_instance(Backend backend, std::size_t count,
                       const std::function<void(std::size_t)>& work) {
  if (count == 1) {
    work(0);
    return;
  }
  // In a long batch a thread takes several at once, so that threads do not write to neighbouring
  // answers.
  constexpr std::size_t turns_each = 64;
  constexpr std::size_t most_at_once = 64;
  const bool is_serial = backend == Backend::reference;
  const std::size_t size =
      is_serial ? std::max<std::size_t>(count, 1)
                : std::clamp<std::size_t>(count / (turns_each * arena_threads()), 1, most_at_once);
  for_each_in_order((count + size - 1) / size, [&](std::size_t turn) {
    for (std::size_t i = turn * size; i < std::min(count, (turn + 1) * size); ++i) work(i);
  });
}

}  // namespace puzzlebench
