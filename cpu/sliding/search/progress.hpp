#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

// Every search takes a solvable board within its frame, as frame.hpp describes, and the cell in
// which the blank belongs. It returns the shortest solution that comes first in the order of
// `move_letters`, and so the answer does not depend on the heuristic or the threads.

/// How far a search has come. Another search can go on from here.
struct SearchState {
  int bound = 0;  ///< No solution is shorter.
  std::uint64_t nodes = 0;
  std::optional<Moves> moves;  ///< A shortest solution.
  bool is_finished = false;    ///< Whether it is known to be the first, too.
};

/// Asked now and then, from any thread, with the bound in hand and the nodes since it was last
/// asked.
using ShouldStop = std::function<bool(int bound, std::uint64_t nodes)>;

}  // namespace puzzlebench::sliding::detail
