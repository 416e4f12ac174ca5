#pragma once

#include <optional>

#include "cpu/brainvita/dense/layout.hpp"
#include "cpu/brainvita/table.hpp"
#include "cpu/common/control.hpp"
#include "cpu/common/instruction_set.hpp"

namespace puzzlebench::brainvita::detail {

/// The memory that the dense sweep takes under `layout`.
[[nodiscard]] double dense_bytes(const Layout& layout);

/// Sweeps a bitmap of positions, as layout.hpp describes. Its time and memory follow the size of
/// the board, however few positions are reached or asked for.
[[nodiscard]] Table enumerate_densely(const Puzzle& puzzle, std::optional<int> max_blanks,
                                      const Control& control,
                                      InstructionSet instruction_set = best_instruction_set());

}  // namespace puzzlebench::brainvita::detail
