// Chooses a tier of tables ahead of a search, so that a benchmark's rows all get the same one.
//
// Left alone, a search climbs the tiers by the clock, and so by its back end, its threads and what
// is cached. The choice here depends only on the boards and the memory limit.
#pragma once

#include <span>
#include <string>

#include "cpu/sliding/solve.hpp"

namespace puzzlebench::sliding {

/// Gets the tier that the options name, or else the one that the boards are hard enough for, and
/// puts it on any device. Returns its name, with those of several shapes in a list, or `none`.
/// Throws InputError if a shape has no such tier, and a LimitError if it does not fit.
std::string get_tables_for(std::span<const Board> boards, const SolveOptions& options,
                           Tables& tables, const Control& control = {});

/// The number of the shape's tier that has this name, as `7-8` or `6-6-6-6x64`. Throws InputError.
[[nodiscard]] std::size_t tier_named(std::string_view name, Shape shape);

}  // namespace puzzlebench::sliding
