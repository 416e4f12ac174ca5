#pragma once

#include <stdexcept>

namespace puzzlebench {

/// Bad usage or input. The message names the cause, and the file and line where there are any.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;

  int line = 0;  ///< From 1, if the fault lies on one line of a file.
};

/// The request was sound, but something stopped the work before the answer.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct TimeLimitError : LimitError {
  using LimitError::LimitError;
};

/// The message says how much memory the job needs.
struct MemoryLimitError : LimitError {
  using LimitError::LimitError;
};

/// The back end cannot run here. The message says why.
struct UnavailableError : LimitError {
  using LimitError::LimitError;
};

}  // namespace puzzlebench
