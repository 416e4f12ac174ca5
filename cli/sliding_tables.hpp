#pragma once

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cpu/sliding/tables/library.hpp"

namespace puzzlebench::cli {

/// Tables in the user's cache, which show their building on `bar`.
[[nodiscard]] sliding::Tables cached_tables(ProgressBar& bar);

void add_sliding_tables(const Command& game);

}  // namespace puzzlebench::cli
