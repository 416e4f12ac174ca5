#include "cpu/sliding/search/reference.hpp"

#include <algorithm>
#include <utility>

#include "cpu/sliding/core/frame.hpp"

namespace puzzlebench::sliding::detail {
namespace {

class PlainSearch {
 public:
  PlainSearch(const Board& board, int blank_home, SearchState& state, const ShouldStop& should_stop)
      : shape_(board.shape()), tiles_(board.tiles()), state_(state), should_stop_(should_stop) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      tiles_[cell] = static_cast<Tile>(home_of(tiles_[cell], blank_home));
      rows_.push_back(cell / shape_.cols);
      cols_.push_back(cell % shape_.cols);
      for (int move = 0; move < move_count; ++move)
        neighbours_.push_back(shape_.neighbour(cell, move));
    }
  }

  void run(int blank) {
    int estimate = 0;
    for (int cell = 0; cell < shape_.cells(); ++cell)
      estimate += cell == blank ? 0 : distance(cell, tiles_[cell]);
    // Every move changes the estimate by one, so the bound rises by two.
    for (state_.bound = std::max(state_.bound, estimate); !stopped_;
         state_.bound += stopped_ ? 0 : 2) {
      if (!search(blank, -1, estimate, state_.bound)) continue;
      std::ranges::reverse(reversed_);
      state_.moves = reversed_;
      state_.is_finished = true;
      return;
    }
  }

 private:
  [[nodiscard]] int distance(int a, int b) const {
    return std::abs(rows_[a] - rows_[b]) + std::abs(cols_[a] - cols_[b]);
  }

  bool search(int blank, int previous, int estimate, int moves_left) {
    constexpr std::uint64_t between_checks = 65536;
    if (estimate == 0) return true;
    if (++state_.nodes % between_checks == 0) stopped_ = should_stop_(state_.bound, between_checks);
    for (int move = 0; move < move_count && !stopped_; ++move) {
      const int cell = neighbours_[(move_count * blank) + move];
      if (cell < 0 || cell == previous) continue;
      const int next_estimate =
          estimate - distance(cell, tiles_[cell]) + distance(blank, tiles_[cell]);
      if (next_estimate >= moves_left) continue;
      std::swap(tiles_[blank], tiles_[cell]);
      if (search(cell, blank, next_estimate, moves_left - 1)) {
        reversed_ += move_letters[move];
        return true;
      }
      std::swap(tiles_[blank], tiles_[cell]);
    }
    return false;
  }

  Shape shape_;
  std::vector<Tile> tiles_;  ///< Each is the cell in which it belongs.
  SearchState& state_;
  const ShouldStop& should_stop_;
  std::vector<int> rows_;
  std::vector<int> cols_;
  std::vector<int> neighbours_;
  Moves reversed_;
  bool stopped_ = false;
};

}  // namespace

void search_plainly(const Board& board, SearchState& state, const ShouldStop& should_stop,
                    int blank_home) {
  PlainSearch(board, blank_home, state, should_stop).run(board.blank());
}

}  // namespace puzzlebench::sliding::detail
