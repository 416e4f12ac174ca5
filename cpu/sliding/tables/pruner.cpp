#include "cpu/sliding/tables/pruner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kernels/random.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// Up to 16 moves, two bits each, the first lowest.
struct Run {
  std::uint32_t moves = 0;
  std::uint8_t length = 0;

  [[nodiscard]] int operator[](int i) const { return static_cast<int>((moves >> (2 * i)) & 3U); }
  [[nodiscard]] Run then(int move) const {
    return {moves | (static_cast<std::uint32_t>(move) << (2 * length)),
            static_cast<std::uint8_t>(length + 1)};
  }
};

/// How far the blank has strayed from its start, in the direction of each move.
using Reach = std::array<std::uint8_t, move_count>;

/// The machine that refuses any moves which end in a forbidden run (Aho and Corasick, 1975).
std::vector<PrunerState> machine_for(const std::vector<Run>& forbidden) {
  std::vector<PrunerState> states(1);  // In the trie, 0 is for no child.
  for (const Run run : forbidden) {
    std::uint32_t state = 0;
    for (int i = 0; i + 1 < run.length; ++i) {
      if (states[state][run[i]] == 0) {
        states[state][run[i]] = static_cast<std::uint32_t>(states.size());
        states.emplace_back();
      }
      state = states[state][run[i]];
    }
    states[state][run[run.length - 1]] = refused;
  }
  // No forbidden run holds another, so a state's longest proper suffix is never refused.
  std::vector<std::uint32_t> suffix(states.size());
  std::vector<std::uint32_t> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t state = queue[next];
    for (int move = 0; move < move_count; ++move) {
      std::uint32_t& child = states[state][move];
      const std::uint32_t fallback = state == 0 ? 0 : states[suffix[state]][move];
      if (child == 0) {
        child = fallback;
      } else if (child != refused) {
        suffix[child] = fallback;
        queue.push_back(child);
      }
    }
  }
  return states;
}

/// The runs of one length number at most this, given the board's walls.
double most_runs(Shape shape, int depth) {
  return 2 * std::pow(std::min(shape.rows, shape.cols) <= 4 ? 2.62 : 2.76, depth);
}

/// Plays every run that is not yet refused, on a field large enough for any start, and compares
/// what they do.
class RunFinder {
 public:
  RunFinder(Shape shape, const Control& control)
      : shape_(shape),
        field_{(2 * shape.rows) - 1, (2 * shape.cols) - 1},
        control_(control),
        tiles_(field_.cells()) {
    std::iota(tiles_.begin(), tiles_.end(), Tile{0});
  }

  std::vector<PrunerState> run(int depth) {
    for (length_ = 0; length_ <= depth; ++length_) {
      met_.emplace_back();
      extend({}, 0, field_.cells() / 2, {}, 0);
      forbid_repeats();
      machine_ = machine_for(forbidden_);
      control_.check_time();
    }
    return machine_;
  }

 private:
  struct Met {
    std::uint64_t effect;  ///< A hash.
    Run run;
    Reach reach;
    std::uint32_t place;  ///< In the order of the moves.
  };

  static std::uint64_t hash_of(int cell, Tile tile) { return mix_bits((cell * 4096U) + tile + 1); }

  void extend(Run run, std::uint32_t state, int blank, Reach reach, std::uint64_t effect) {
    if (run.length == length_) {
      met_.back().push_back({effect, run, reach, static_cast<std::uint32_t>(met_.back().size())});
      return;
    }
    for (int move = 0; move < move_count; ++move) {
      const int cell = field_.neighbour(blank, move);
      if (cell < 0 || machine_[state][move] == refused) continue;
      const int offset = move < 2 ? (cell / field_.cols) - (shape_.rows - 1)
                                  : (cell % field_.cols) - (shape_.cols - 1);
      Reach further = reach;
      further[move] =
          static_cast<std::uint8_t>(std::max<int>(reach[move], move % 2 == 0 ? -offset : offset));
      if (further[0] + further[1] >= shape_.rows || further[2] + further[3] >= shape_.cols)
        continue;
      const std::uint64_t before = hash_of(blank, tiles_[blank]) ^ hash_of(cell, tiles_[cell]);
      std::swap(tiles_[blank], tiles_[cell]);
      extend(run.then(move), machine_[state][move], cell, further,
             effect ^ before ^ hash_of(blank, tiles_[blank]) ^ hash_of(cell, tiles_[cell]));
      std::swap(tiles_[blank], tiles_[cell]);
    }
  }

  [[nodiscard]] std::vector<Tile> effect_of(Run run) const {
    std::vector<Tile> tiles = tiles_;
    for (int i = 0, blank = field_.cells() / 2; i < run.length; ++i) {
      const int cell = field_.neighbour(blank, run[i]);
      std::swap(tiles[std::exchange(blank, cell)], tiles[cell]);
    }
    return tiles;
  }

  /// A replacement must stay within the run's reach, or it might meet a wall that the run does not.
  [[nodiscard]] bool can_replace(const Met& earlier, const Met& later) const {
    return std::ranges::equal(earlier.reach, later.reach, std::less_equal{}) &&
           effect_of(earlier.run) == effect_of(later.run);
  }

  /// Only runs whose lengths differ by an even number can do the same.
  void forbid_repeats() {
    std::vector<Met>& newest = met_.back();
    std::ranges::sort(newest, {}, [](const Met& met) { return std::pair(met.effect, met.place); });
    std::vector<bool> is_forbidden(newest.size());
    for (int length = length_; length >= 0; length -= 2) {
      const std::vector<Met>& earlier = met_[length];
      for (std::size_t i = 0, first = 0; i < newest.size(); ++i) {
        while (first < earlier.size() && earlier[first].effect < newest[i].effect) ++first;
        const std::size_t end = length == length_ ? i : earlier.size();
        for (std::size_t k = first; k < end && earlier[k].effect == newest[i].effect; ++k)
          is_forbidden[i] = is_forbidden[i] || can_replace(earlier[k], newest[i]);
      }
    }
    for (std::size_t i = 0; i < newest.size(); ++i) {
      if (is_forbidden[i]) forbidden_.push_back(newest[i].run);
    }
  }

  Shape shape_;
  Shape field_;
  const Control& control_;
  std::vector<Tile> tiles_;
  int length_ = 0;
  std::vector<std::vector<Met>> met_;  ///< By length, and in order of effect.
  std::vector<Run> forbidden_;
  std::vector<PrunerState> machine_;
};

}  // namespace

PageBuffer build_pruner(Shape shape, int depth, const Control& control) {
  const std::vector<PrunerState> states = RunFinder(shape, control).run(depth);
  PageBuffer buffer(states.size() * sizeof(PrunerState));
  std::ranges::copy(states, buffer.as<PrunerState>().begin());
  return buffer;
}

double pruner_working_bytes(Shape shape, int depth) {
  constexpr double bytes_per_run = 96;
  return bytes_per_run * most_runs(shape, depth);
}

}  // namespace puzzlebench::sliding::detail
