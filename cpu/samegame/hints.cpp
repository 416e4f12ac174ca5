#include "cpu/samegame/hints.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/samegame/verify.hpp"

namespace puzzlebench::samegame {
namespace {

/// Marks the cells of a group, and returns how many it has.
int mark_group(const Board& board, Move start, std::vector<bool>& is_listed) {
  int cells = 0;
  for (std::vector<Move> waiting{start}; !waiting.empty();) {
    const auto [row, col] = waiting.back();
    waiting.pop_back();
    if (board.at({row, col}) != board.at(start) || is_listed[(row * board.width()) + col]) continue;
    is_listed[(row * board.width()) + col] = true;
    ++cells;
    waiting.insert(waiting.end(), {{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}});
  }
  return cells;
}

/// The largest come first.
std::vector<Hint> one_for_each_group(const Board& board) {
  std::vector<Hint> groups;
  std::vector<bool> is_listed(static_cast<std::size_t>(board.height()) * board.width());
  for (const Move move : board.legal_moves()) {
    if (const int cells = mark_group(board, move, is_listed)) groups.push_back({move, cells});
  }
  std::ranges::sort(groups, {}, [](const Hint& hint) {
    return std::tuple(-hint.cells, hint.move.col, hint.move.row);
  });
  return groups;
}

/// Says when no further group may be started. That is a moment after the time has ended, so that a
/// small board's last groups still get a fast game each.
class LastCall {
 public:
  LastCall(Control control, std::optional<double> seconds) : control_(std::move(control)) {
    if (seconds) control_.stop_within(*seconds);
  }

  [[nodiscard]] bool has_passed() {
    constexpr double grace_seconds = 0.05;
    if (!control_.should_stop()) return false;
    std::call_once(once_, [&] { ended_ = Clock::now(); });
    return seconds_since(ended_) > grace_seconds;
  }

 private:
  Control control_;
  std::once_flag once_;
  Clock::time_point ended_;
};

void play_on(Hint& hint, const Board& board, const SolveOptions& options, const Control& control) {
  Board rest = board;
  const Score points = rest.play(hint.move);
  const Solution found = solve(rest, options, control);
  if (const auto fault = fault_in(rest, found.game)) throw std::logic_error(*fault);
  hint.score = points + found.game.score;
  hint.cells_left = found.game.cells_left;
  hint.optimal = found.optimal;
  hint.moves_tried = found.moves_tried;
}

}  // namespace

std::vector<Hint> hints(const Board& board, SolveOptions options, const Control& control) {
  const auto start = Clock::now();
  if (!options.seconds && !options.work && options.algorithm != Algorithm::fast)
    options.work = default_hint_work;
  // Every move gets the same search, though some may leave a board that a beam could take.
  if (choose_algorithm(board, options) == Algorithm::fast) options.algorithm = Algorithm::fast;
  LastCall last_call(control, options.seconds);
  std::vector<Hint> all = one_for_each_group(board);
  const std::size_t groups = all.size();
  if (options.work && groups > 0) {
    // A fast game takes about a move for each group.
    all.resize(std::min(groups, (std::max(*options.work, default_hint_work) / groups) + 1));
    options.work = (*options.work / all.size()) + 1;
  }
  Control silent = control;
  silent.on_progress = nullptr;
  const auto try_group = [&](std::size_t i) {
    if (i > 0 && last_call.has_passed()) {
      all[i].cells = 0;
      return;
    }
    SolveOptions own = options;
    if (options.seconds)
      own.seconds = std::max(0.0, *options.seconds - seconds_since(start)) /
                    static_cast<double>(all.size() - i);
    play_on(all[i], board, own, silent);
  };
  if (options.seconds || options.backend != Backend::cpu) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      control.report(static_cast<double>(i) / static_cast<double>(all.size()));
      try_group(i);
    }
  } else {
    for_each_index(all.size(), try_group);
  }
  std::erase_if(all, [](const Hint& hint) { return hint.cells == 0; });
  if (all.size() < groups && control.on_notice) {
    control.on_notice(fmt::format("the time or work was enough for only {} of the {} groups",
                                  all.size(), groups));
  }
  std::ranges::sort(all, [&](const Hint& a, const Hint& b) {
    if (a.score != b.score || a.cells_left != b.cells_left)
      return is_better(a, b, options.objective);
    return std::tie(a.move.row, a.move.col) < std::tie(b.move.row, b.move.col);
  });
  return all;
}

}  // namespace puzzlebench::samegame
