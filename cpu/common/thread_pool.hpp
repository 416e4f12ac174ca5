#pragma once

#include <functional>

namespace puzzlebench {

inline constexpr int max_threads = 1024;

/// The threads that this process may run at once.
[[nodiscard]] int hardware_threads();

/// Calls `work`. The solvers that it calls use `threads` threads, even on fewer cores. Outside
/// this function they use every core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace puzzlebench
