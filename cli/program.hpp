#pragma once

#include <functional>
#include <string>

#include "bench/games/all.hpp"
#include "cli/exit_code.hpp"

namespace puzzlebench::cli {

/// The whole program, with commands and cases for `games`. Returns the exit status. Workers are
/// copies of the calling program, so its `main` must pass its arguments on.
[[nodiscard]] int run_program(int argc, const char* const* argv, const bench::Games& games,
                              const std::string& name = "puzzlebench");

/// Returns `work()`. If that throws, it says why and returns the exit code that fits.
[[nodiscard]] ExitCode run_and_explain(const std::function<ExitCode()>& work);

}  // namespace puzzlebench::cli
