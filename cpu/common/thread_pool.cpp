#include "cpu/common/thread_pool.hpp"

#include <cassert>
#include <cstddef>

#include <tbb/global_control.h>
#include <tbb/info.h>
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

}  // namespace puzzlebench
