// What `compare` shares with `run --against`.
#pragma once

#include "bench/compare/compare.hpp"
#include "cli/command.hpp"

namespace puzzlebench::cli {

[[nodiscard]] bench::Option threshold_option();

/// As a share. Throws InputError.
[[nodiscard]] double threshold_in(const Arguments& flags);

/// Says where B is slower or broken. Returns whether it is nowhere, and something was compared.
[[nodiscard]] bool check_comparison(const bench::Comparison& comparison);

}  // namespace puzzlebench::cli
