#include "cpu/sliding/anytime/shortener.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/anytime/line_by_line.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/ranking/learned_guide.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"

namespace puzzlebench::sliding::detail {
namespace {

constexpr double beam_growth = 4;
/// A wider beam misses the cache more often, and one that does not end is wasted.
constexpr double planned_share = 0.7;
constexpr std::uint64_t most_beam_bytes = std::uint64_t{1} << 30U;
/// A shortcut replaces about this many moves. Longer windows take more time, and gain no more.
constexpr std::size_t window_moves = 60;
constexpr std::size_t most_window_width = 64;
/// Of the best solution, by a beam that sets out from part of the way along it.
constexpr std::size_t most_tenths_kept = 3;

Board played(Board board, const Moves& moves) {
  for (const char move : moves) board.play(move);
  return board;
}

/// All solutions of a board are even, or all are odd.
int shorter_than(const Moves& moves) { return static_cast<int>(moves.size()) - 2; }

/// A beam has too few buckets to keep more threads busy, so more beams run side by side.
constexpr std::size_t threads_per_beam = 2;

}  // namespace

Shortener::Shortener(Board board, int blank_home, std::size_t threads)
    : board_(std::move(board)),
      blank_home_(blank_home),
      threads_(threads),
      side_by_side_(std::max<std::size_t>(1, threads / threads_per_beam)),
      best_(solve_line_by_line(board_, blank_home)) {}

/// The other threads may be at work on boards of their own.
std::size_t Shortener::bytes_for_a_beam(const Control& control) const {
  const std::size_t share = control.memory_limit / 2 / arena_threads() * threads_ / side_by_side_;
  return std::min<std::size_t>(
      share, most_beam_bytes /
                 std::min<std::size_t>(arena_threads(), threads_per_beam * threads_per_beam));
}

// A beam loses its way in much the same place at any width, but in another if it runs from the goal
// to the board. So the beams take turns at the two directions. Once both have been tried at about
// this width, a beam sets out from part of the way along the best solution, and so spends its whole
// width on what follows from there.
void Shortener::improve(const Heuristic* tables, double seconds, const Control& control) {
  const auto start = Clock::now();
  const std::size_t last_width = std::exchange(width_, next_width(seconds, control));
  if (width_ >= 2 * last_width) beams_of_width_ = 0;
  std::vector<Moves> found(side_by_side_);
  for_each_part(found.size(), [&](std::size_t i) {
    // Another width finds another solution, and their lengths differ far more than their widths.
    const std::size_t step = std::max<std::size_t>(1, width_ / (4 * found.size()));
    const std::size_t width = width_ > i * step ? width_ - (i * step) : i + 1;
    const std::size_t tenths = (beams_of_width_ + i) / 2 % (most_tenths_kept + 1);
    const std::size_t kept = best_.size() * tenths / 10;
    const bool is_forwards = (beams_ + i) % 2 == 0;
    const Moves head = best_.substr(0, is_forwards ? kept : best_.size() - kept);
    const Board board = played(board_, head);
    if (is_forwards) {
      found[i] = head + by_beam(board, blank_home_, tables, width, kept, control);
    } else {
      const Frame frame(board_);
      const Moves back =
          by_beam(frame.enter(board), frame.blank_home(), nullptr, width, kept, control);
      found[i] = taken_back(frame.leave(back)) + best_.substr(head.size());
    }
    if (found[i].size() >= best_.size()) found[i] = best_;
    const std::size_t window_width = std::clamp<std::size_t>(width / 4, 1, most_window_width);
    for (const std::size_t first_window : {window_moves, window_moves / 2})
      found[i] = with_shortcuts(found[i], first_window, window_width, control);
  });
  best_ = std::ranges::min(found, {}, &Moves::size);
  ++beams_;
  beams_of_width_ += found.size();
  seconds_ = seconds_since(start);
}

/// Solves `start`, and tries to do so in fewer moves than the best solution has beside `kept`.
Moves Shortener::by_beam(const Board& start, int blank_home, const Heuristic* tables,
                         std::size_t width, std::size_t kept, const Control& control) {
  Moves moves;
  // A beam that runs out of room goes on afresh from its best position.
  for (bool goes_on = true; goes_on;) {
    const Board board = played(start, moves);
    const auto guide =
        tables != nullptr ? patterns::kernels_for(control.instruction_set).guide_for(board, *tables)
                          : learned_guide(board, blank_home);
    const BeamResult found = search_by_beam(
        board, *guide, width, shorter_than(best_) - static_cast<int>(kept + moves.size()), control,
        bytes_for_a_beam(control));
    nodes_ += found.nodes;
    moves += found.moves;
    goes_on = found.is_out_of_room && !found.moves.empty();
  }
  // A beam that gave up has usually done most of the work.
  return moves + solve_line_by_line(played(start, moves), blank_home);
}

std::size_t Shortener::next_width(double seconds, const Control& control) const {
  if (width_ == 0) return 1;
  const std::size_t fitting = bytes_for_a_beam(control) /
                              beam_bytes_per_width(board_.shape(), static_cast<int>(best_.size()));
  // Beams of one width would all find the same solution.
  const std::size_t widest = fitting - (beams_ % ((fitting / 2) + 1));
  const double affordable = planned_share * std::max(seconds, 0.0) / seconds_;
  const double growth = affordable < beam_growth * beam_growth ? affordable : beam_growth;
  return std::max<std::size_t>(
      1, std::min(static_cast<std::size_t>(static_cast<double>(width_) * growth), widest));
}

/// Each window of the solution is a puzzle of its own, whose goal is the position at its end.
Moves Shortener::with_shortcuts(const Moves& whole, std::size_t first_window, std::size_t width,
                                const Control& control) {
  std::vector<Moves> windows{whole.substr(0, first_window)};
  for (std::size_t first = first_window; first < whole.size(); first += window_moves)
    windows.push_back(whole.substr(first, window_moves));
  std::vector<Board> ends{board_};
  for (const Moves& window : windows) ends.push_back(played(ends.back(), window));
  for_each_part(windows.size(), [&](std::size_t i) {
    if (control.should_stop()) return;
    const Frame frame(ends[i + 1]);
    const Board board = frame.enter(ends[i]);
    const BeamResult found = search_by_beam(board, *learned_guide(board, frame.blank_home()), width,
                                            shorter_than(windows[i]), control);
    nodes_ += found.nodes;
    if (const Moves moves = frame.leave(found.moves); played(ends[i], moves) == ends[i + 1])
      windows[i] = moves;
  });
  return join(windows, "");
}

}  // namespace puzzlebench::sliding::detail
