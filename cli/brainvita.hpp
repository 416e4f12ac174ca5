// Brainvita's commands, in parts, since puzzlebench-mpi has only some.
#pragma once

#include <functional>

#include "cli/command.hpp"
#include "cpu/brainvita/enumerate.hpp"

namespace puzzlebench::cli {

struct SolverFlags;

/// Stands where `brainvita::enumerate` would be called.
using Enumerator = std::function<brainvita::Enumeration(const brainvita::Puzzle&,
                                                        const brainvita::EnumerateOptions&,
                                                        const SolverFlags&, const Control&)>;

/// `enumerate` and `status`.
void add_brainvita_levels(const Command& game, const Enumerator& enumerator);
/// `count`, `solutions` and `hint`.
void add_brainvita_solutions(const Command& game);

}  // namespace puzzlebench::cli
