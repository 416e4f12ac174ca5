// What `compare` shares with `run --against`.
#pragma once

#include "bench/compare/compare.hpp"
#include "cli/command.hpp"

namespace puzzlebench::cli {

void add_threshold_option(const Command& command, Word& target);

/// As a share. Throws InputError.
[[nodiscard]] double parse_threshold(const Word& word);

/// Says where B is slower or broken. Returns whether it is nowhere, and something was compared.
[[nodiscard]] bool check_comparison(const bench::Comparison& comparison);

}  // namespace puzzlebench::cli
