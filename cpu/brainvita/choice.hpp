// The choice between the dense sweep and the frontier.
#pragma once

#include <functional>
#include <optional>

#include "cpu/brainvita/enumerate.hpp"

namespace puzzlebench::brainvita::detail {

struct Forecast {
  Forecast(const Puzzle& puzzle, std::optional<int> max_blanks);
  /// For a job that looks only at solutions, and so stops at the level of the finish.
  [[nodiscard]] static Forecast of_solutions(const Puzzle& puzzle) {
    return {puzzle, puzzle.board.size() - puzzle.pegs_at_end()};
  }

  double positions = 0;  ///< A guess at the unique ones that a frontier meets.
  double dense_bytes = 0;
  bool dense_is_faster = false;
};

/// Throws InputError if `backend` has no such algorithm.
void check_algorithm(Backend backend, Algorithm algorithm);

using Method = std::function<void(const Control&)>;

/// Calls the method that `wanted` names, or else the likely faster that fits in memory, and returns
/// which. `dense` may be empty. Throws MemoryLimitError, and soon if the job is far too large.
Algorithm run_either(const Forecast& forecast, Algorithm wanted, const Control& control,
                     const Method& dense, const Method& frontier);

/// Tells the user what a stored run has yet to take. Without a store it says nothing.
void announce_job(const EnumerateOptions& options, const Team& team, std::string_view method,
                  double disk_bytes, double core_seconds, const Control& control,
                  std::string_view advice = "");

}  // namespace puzzlebench::brainvita::detail
