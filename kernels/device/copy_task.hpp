#pragma once

#include <cstddef>

namespace puzzlebench::device {

/// Copies `bytes` within the device's memory, `copies` times, to measure its bandwidth.
struct CopyTask {
  using Result = double;  ///< The seconds that the quickest copy took.

  std::size_t bytes = 0;
  int copies = 1;
};

}  // namespace puzzlebench::device
