// Iterative deepening over every insertion. Only the bounds of bounds.hpp and a table of positions
// that have failed prune it, so it is exact at any size.
#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <iterator>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "cpu/common/thread_pool.hpp"
#include "cpu/zuma/bound_table.hpp"
#include "cpu/zuma/bounds.hpp"
#include "cpu/zuma/solve.hpp"

namespace puzzlebench::zuma::detail {
namespace {

/// The moves and bounds of one puzzle.
template <class Word>
class Game {
 public:
  using State = Position<Word>;

  /// A way through some positions.
  struct Line {
    State end;
    std::vector<Step> steps;

    [[nodiscard]] Line then(Insertion insertion, const State& next) const {
      Line longer{next, steps};
      longer.steps.push_back({insertion, next.row.balls(insertion.colour)});
      return longer;
    }
  };

  explicit Game(const Puzzle& puzzle)
      : rules_(puzzle.rules()), start_{PackedRow<Word>(puzzle.row()), 0} {
    int shift = 0;
    for (Colour colour = 1; colour < colour_count; ++colour) {
      const auto count =
          static_cast<std::uint64_t>(std::ranges::count(puzzle.hand(), colour, colour_of));
      if (count == 0) continue;
      const auto bits = static_cast<int>(std::bit_width(count));
      fields_.push_back(
          {low_bits(bits) << shift, shift, colour, ball_of(colour, puzzle.hand()[0])});
      start_.hand |= count << shift;
      shift += bits;
    }
  }

  [[nodiscard]] const State& start() const { return start_; }

  /// It may stop short once it is over `enough`.
  [[nodiscard]] int bound(const State& state, int enough) const {
    if (state.row.empty()) return 0;
    HandCounts hand{};
    for (const Field& field : fields_)
      hand[field.colour] = static_cast<std::uint8_t>((state.hand & field.mask) >> field.shift);
    const Partitions<Word> partitions(state.row);
    const int least = std::max(1, partitions.bound(hand, rules_, enough));
    return least <= enough && partitions.lacks_a_colour(hand, enough) ? hopeless : least;
  }

  /// Calls `visit(insertion, next)` for each way to go on, until that returns true.
  template <class Visit>
  bool any_child(const State& state, Visit visit) const {  // NOLINT(modernize-use-nodiscard)
    const int size = state.row.size();
    for (int position = 0; position <= size; ++position) {
      // Just after a ball of its own colour, it would do the same as just before.
      const Colour before = position > 0 ? state.row.at(position - 1) : 0;
      for (const Field& field : fields_) {
        if ((state.hand & field.mask) == 0 || field.colour == before) continue;
        State next{state.row, state.hand - bit(field.shift)};
        next.row.insert(position, field.colour);
        if (any_outcome(next, {position, field.ball}, visit)) return true;
      }
    }
    return false;
  }

 private:
  struct Field {
    std::uint64_t mask;
    int shift;
    Colour colour;
    char ball;
  };

  template <class Visit>
  bool any_outcome(State& next, Insertion insertion, Visit& visit) const {
    Word groups = next.row.group_starts();
    for (; rules_ == Rules::cascade && groups != 0; groups = next.row.group_starts())
      next.row.remove_group(PackedRow<Word>::lowest(groups));
    if (groups == 0) return visit(insertion, next);
    for (; groups != 0; groups &= groups - 1) {
      State chosen = next;
      chosen.row.remove_group(PackedRow<Word>::lowest(groups));
      if (visit(insertion, chosen)) return true;
    }
    return false;
  }

  Rules rules_;
  State start_;
  std::vector<Field> fields_;
};

/// One task's depth-first search.
template <class Word>
class Diver {
 public:
  Diver(const Game<Word>& game, BoundTable<Word>& table) : game_(game), table_(table) {}

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// The first win of `total` insertions that begins with `line`.
  std::optional<std::vector<Step>> finish(const typename Game<Word>::Line& line, int total,
                                          const std::function<bool()>& should_stop) {
    std::vector<Step> reversed;
    if (!wins(line.end, total - static_cast<int>(line.steps.size()), should_stop, reversed) ||
        stopped_)
      return std::nullopt;
    std::vector<Step> steps = line.steps;
    steps.insert(steps.end(), reversed.rbegin(), reversed.rend());
    return steps;
  }

 private:
  /// It also returns true, so as to unwind, once it has been stopped.
  bool wins(const Position<Word>& state, int left, const std::function<bool()>& should_stop,
            std::vector<Step>& reversed) {
    constexpr std::uint64_t between_checks = 16;
    if (state.row.empty()) return true;
    if (left == 0 || game_.bound(state, left) > left || table_.find(state) > left) return false;
    stopped_ = ++nodes_ % between_checks == 0 && should_stop();
    const bool won =
        stopped_ || game_.any_child(state, [&](Insertion insertion, const Position<Word>& next) {
          if (!wins(next, left - 1, should_stop, reversed)) return false;
          reversed.push_back({insertion, next.row.balls(insertion.colour)});
          return true;
        });
    if (!won) table_.add(state, left + 1);
    return won;
  }

  const Game<Word>& game_;
  BoundTable<Word>& table_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

template <class Word>
class Deepening {
 public:
  Deepening(const Puzzle& puzzle, const Control& control)
      : game_(puzzle),
        hand_(static_cast<int>(puzzle.hand().size())),
        control_(control),
        table_(std::min(control.memory_limit / 2 / arena_threads(), most_table_bytes)) {}

  Solution run() {
    int& bound = solution_.lower_bound;
    // A win that the beam has found is the answer once the bound reaches it.
    for (bound = std::min(game_.bound(game_.start(), hand_), hand_ + 1);
         bound <= hand_ && bound != solution_.insertions();) {
      search_to(bound);
      if (bound == solution_.insertions()) break;
      if (stopped_) return solution_;
      ++bound;
    }
    solution_.is_exact = true;
    return solution_;
  }

 private:
  using Line = typename Game<Word>::Line;

  static constexpr std::uint64_t most_table_bytes = std::uint64_t{1} << 30U;
  /// The checks that a search gets alone, of 16 nodes each, before it is shared out.
  static constexpr int checks_alone = 16;

  /// The lines one insertion longer that might win within `total`, in order.
  [[nodiscard]] std::vector<Line> extended(const std::vector<Line>& lines, int total) const {
    std::vector<std::vector<Line>> by_line(lines.size());
    for_each_index(lines.size(), [&](std::size_t i) {
      const Line& line = lines[i];
      const int left = total - static_cast<int>(line.steps.size()) - 1;
      game_.any_child(line.end, [&](Insertion insertion, const Position<Word>& next) {
        if (game_.bound(next, left) <= left) by_line[i].push_back(line.then(insertion, next));
        return false;
      });
    });
    std::vector<Line> longer;
    for (std::vector<Line>& some : by_line) std::ranges::move(some, std::back_inserter(longer));
    return longer;
  }

  bool must_stop() {
    if (control_.should_stop()) stopped_ = true;
    return stopped_;
  }

  void search_to(int total) {
    std::vector<Line> lines{{game_.start(), {}}};
    int checks = 0;
    Diver<Word> first(game_, table_);
    if (auto steps =
            first.finish(lines[0], total, [&] { return ++checks > checks_alone || must_stop(); }))
      solution_.steps = std::move(steps);
    solution_.nodes += first.nodes();
    if (checks <= checks_alone) return;
    if (!std::exchange(has_tried_beam_, true)) solution_.steps = some_win();
    if (solution_.insertions() == total) return;
    for (int depth = 1; depth < total && !lines.empty() && lines.size() < 32 * arena_threads();
         ++depth)
      lines = extended(lines, total);

    if (arena_threads() > 1) table_.share();
    // Lines are taken in order, and a win cancels only those after its own.
    std::atomic<std::size_t> first_won = lines.size();
    std::mutex mutex;
    for_each_part(lines.size(), [&](std::size_t i) {
      const auto should_stop = [&] { return must_stop() || i > first_won; };
      if (should_stop()) return;
      Diver<Word> diver(game_, table_);
      auto steps = diver.finish(lines[i], total, should_stop);
      const std::scoped_lock lock(mutex);
      solution_.nodes += diver.nodes();
      if (!steps || i > first_won) return;
      first_won = i;
      solution_.steps = std::move(steps);
    });
  }

  /// A narrow beam, for an upper bound.
  [[nodiscard]] std::optional<std::vector<Step>> some_win() {
    constexpr std::size_t width = 8;
    constexpr std::size_t lines_per_task = 64;
    for (std::vector<Line> lines{{game_.start(), {}}}; !lines.empty() && !must_stop();) {
      const std::vector<Line> longer = extended(lines, hand_);
      for (const Line& line : longer) {
        if (line.end.row.empty()) return line.steps;
      }
      std::vector<std::tuple<int, std::uint64_t, std::size_t>> ranks(longer.size());
      for_each_range(longer.size(), lines_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
          ranks[i] = {(256 * game_.bound(longer[i].end, hand_)) + longer[i].end.row.size(),
                      longer[i].end.hash(), i};
      });
      std::ranges::sort(ranks);
      lines.clear();
      for (const auto& [rank, hash, i] : ranks) {
        if (lines.size() < width && (lines.empty() || lines.back().end != longer[i].end))
          lines.push_back(longer[i]);
      }
    }
    return std::nullopt;
  }

  Game<Word> game_;
  int hand_;
  const Control& control_;
  BoundTable<Word> table_;
  Solution solution_;
  std::atomic<bool> stopped_ = false;
  bool has_tried_beam_ = false;
};

}  // namespace

Solution search_with_bounds(const Puzzle& puzzle, const Control& control) {
  const std::size_t longest = puzzle.row().size() + puzzle.hand().size();
  if (longest < 32) return Deepening<std::uint32_t>(puzzle, control).run();
  if (longest < 64) return Deepening<std::uint64_t>(puzzle, control).run();
  return Deepening<__uint128_t>(puzzle, control).run();
}

}  // namespace puzzlebench::zuma::detail
