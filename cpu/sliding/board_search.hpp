#pragma once

#include <memory>

#include "cpu/sliding/anytime/shortener.hpp"
#include "cpu/sliding/device/rounds.hpp"
#include "cpu/sliding/solve.hpp"

namespace puzzlebench::sliding::detail {

/// What an optimal search keeps back from a board's time, to find a good solution if it fails.
inline constexpr double reserved_share = 0.05;

/// The work on one board, which goes on in turns and under ever stronger tables.
class BoardSearch {
 public:
  /// A solvable board within its frame, and the means for one turn of work on it.
  struct Turn {
    Board board;
    int blank_home = 0;
    const Heuristic* tables = nullptr;
    double seconds = 0;
    /// Hears now and then the bound being searched, and the nodes since it last heard.
    std::function<void(int, std::uint64_t)> on_search;
    std::size_t threads = 1;  ///< Its share of them, where a batch has few boards.
  };

  /// It refers to both.
  BoardSearch(const SolveOptions& options, const Control& control)
      : options_(&options), control_(&control) {}

  /// What is left of the board's time limit, less the part that is kept for a good solution.
  [[nodiscard]] double seconds_spare(Shape shape) const;

  /// Takes on a part of the `seconds` that tables took, which `boards` boards with `all_spare`
  /// seconds between them share. Each pays by what it can spare, so none loses what it kept back.
  void share_table_time(Shape shape, double seconds, std::size_t boards, double all_spare);

  /// Throws TimeLimitError if the control says to stop, unless that only ends `anytime` early.
  void check_time() const;

  /// Returns whether it is over. `solution` then has moves, within the frame.
  bool work(const Turn& turn);

  /// Lets a device take the place of the optimal search. `work` then only concludes from it.
  [[nodiscard]] DeviceJob job_for_device(const Board& board, std::function<void()> on_end);

  Solution solution;

 private:
  [[nodiscard]] bool is_anytime() const { return options_->algorithm == Algorithm::anytime; }
  [[nodiscard]] bool is_cut_short() const;
  [[nodiscard]] double seconds_left() const;
  [[nodiscard]] double seconds_reserved(Shape shape) const;
  void prove(const Turn& turn, double seconds, int enough);
  void search_by_patterns(const Turn& turn, const ShouldStop& should_stop);
  void shorten(const Turn& turn, double seconds);
  void add_traffic(const Turn& turn, std::uint64_t nodes) const;

  const SolveOptions* options_;
  const Control* control_;
  SearchState state_;
  std::unique_ptr<Shortener> shortener_;
};

}  // namespace puzzlebench::sliding::detail
