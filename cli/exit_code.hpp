#pragma once

#include <cstdint>

namespace puzzlebench::cli {

enum class ExitCode : std::uint8_t {
  answered = 0,
  failed = 1,     ///< A wrong answer, a crashed case or a failed check.
  bad_input = 2,  ///< Bad usage or input.
  limited = 3,    ///< A limit stopped the work, or the back end is unavailable.
};

}  // namespace puzzlebench::cli
