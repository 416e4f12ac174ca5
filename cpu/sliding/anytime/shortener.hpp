#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "cpu/common/control.hpp"
#include "cpu/sliding/core/board.hpp"
#include "cpu/sliding/tables/heuristic.hpp"

namespace puzzlebench::sliding::detail {

/// Holds a solution of a solvable board within its frame, and shortens it for as long as it is
/// asked to. It starts with the row-by-row solution.
class Shortener {
 public:
  /// The board has at most `max_beam_cells` cells.
  /// `threads` are those that it may expect to have.
  Shortener(Board board, int blank_home, std::size_t threads = 1);

  [[nodiscard]] const Moves& best() const { return best_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// Runs one beam, and cuts shortcuts from the best solution. The beam is wider than the last, or
  /// else as wide as should end within `seconds`. One that runs towards the goal is guided by the
  /// tables, unless they are null. It returns early, and does not throw, if `control` says to stop.
  void improve(const Heuristic* tables, double seconds, const Control& control);

 private:
  [[nodiscard]] std::size_t next_width(double seconds, const Control& control) const;
  [[nodiscard]] std::size_t bytes_for_a_beam(const Control& control) const;
  [[nodiscard]] Moves by_beam(const Board& start, int blank_home, const Heuristic* tables,
                              std::size_t width, std::size_t kept, const Control& control);
  [[nodiscard]] Moves with_shortcuts(const Moves& whole, std::size_t first_window,
                                     std::size_t width, const Control& control);

  Board board_;
  int blank_home_;
  std::size_t threads_;
  std::size_t side_by_side_;  ///< How many beams run at once.
  Moves best_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::size_t beams_ = 0;
  std::size_t beams_of_width_ = 0;  ///< Since the width last doubled.
  std::size_t width_ = 0;           ///< Of the last beam,
  double seconds_ = 0;              ///< and the time that it took.
};

}  // namespace puzzlebench::sliding::detail
