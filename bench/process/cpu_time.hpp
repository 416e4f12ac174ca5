#pragma once

#include <sys/resource.h>

namespace puzzlebench::bench {

/// User and system time together.
[[nodiscard]] inline double cpu_seconds_in(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

}  // namespace puzzlebench::bench
