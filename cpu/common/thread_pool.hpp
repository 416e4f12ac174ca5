#pragma once

#include <cstddef>
#include <functional>

#include "cpu/common/backend.hpp"

namespace puzzlebench {

inline constexpr int max_threads = 1024;

/// The processors that this process may run on.
[[nodiscard]] int usable_processors();

/// The threads that it may keep busy: one for each of those, but no more than its CPU quota,
/// rounded up.
[[nodiscard]] int hardware_threads();

/// Calls `work`. The solvers that it calls use `threads` threads, even on fewer cores. Outside
/// this function they use every core.
void with_threads(int threads, const std::function<void()>& work);

/// Calls `work` with no more than `most` of the threads that are here, but at least one.
void with_fewer_threads(std::size_t most, const std::function<void()>& work);

/// The threads that a solver may use here.
[[nodiscard]] std::size_t arena_threads();

/// Which of them this is.
[[nodiscard]] std::size_t arena_thread();

/// Calls `work(i)` in parallel for each i below `count`. The calls begin in order, and if several
/// throw, the first one's exception is passed on.
void for_each_in_order(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for the parts of one instance of a batch. While the caller waits it takes up no other
/// instance's work, which would count against this one's time.
void for_each_part(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for the instances of a batch, but on `reference` one at a time.
void for_each_instance(Backend backend, std::size_t count,
                       const std::function<void(std::size_t)>& work);

/// For a short step, whose tasks may go in any order: calls `work(first, end)` for ranges of up to
/// `size` indices. It too takes up no other work while it waits.
void for_each_range(std::size_t count, std::size_t size,
                    const std::function<void(std::size_t, std::size_t)>& work);

/// The same, with a task for each index.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace puzzlebench
