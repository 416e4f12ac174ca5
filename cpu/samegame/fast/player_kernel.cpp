// The fast game on byte columns that never move: a closed one is unlinked from its neighbours. Each
// column remembers its best move, which is looked for again, a vector at a time,
// only when it or its right-hand neighbour changes.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include <hwy/highway.h>

#include "cpu/samegame/fast/policy.hpp"
#include "cpu/samegame/fast/trees.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::fast::PUZZLEBENCH_ISA {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<Colour, 32> colours;
constexpr int colour_lanes = hn::MaxLanes(colours);

class ColumnPlayer {
 public:
  ColumnPlayer(const Board& board, const Policy& policy)
      : board_(board),
        policy_(policy),
        width_(board.width()),
        stride_(board.height() + colour_lanes),
        cells_(((width_ + 1) * stride_) + colour_lanes),
        columns_(width_ + 1),
        places_(width_),
        choices_{Choice(width_), Choice(width_)} {
    for (int col = 0; col < width_; ++col) {
      std::ranges::copy(board.columns()[col], cells_of(col));
      columns_[col] = {static_cast<int>(board.columns()[col].size()), col == 0 ? width_ : col - 1,
                       col + 1};
      mark_stale(col);
    }
  }

  std::optional<Game> play(const Control& control) {
    constexpr std::size_t moves_between_checks = 256;
    Game game;
    for (;;) {
      std::uint64_t key = best_key(/*of_saved=*/false);
      if (key == 0) key = best_key(/*of_saved=*/true);
      if (key == 0) break;
      if (game.moves.size() % moves_between_checks == 0 && control.should_stop())
        return std::nullopt;
      const int col = max_side - static_cast<int>((key >> 16U) & 0xffffU);
      const auto level = static_cast<int>(key & 0xffffU);
      game.moves.push_back(board_.move_at(places_.place_of(col), level));
      game.score += points_for(board_.rules(), erase_group(col, level));
      for (const int changed : changed_) settle(changed);
      changed_.clear();
    }
    ColourCounts counts{};
    for (int col = 0; col < width_; ++col) {
      for (int level = 0; level < columns_[col].height; ++level) ++counts[cells_of(col)[level]];
      game.cells_left += columns_[col].height;
    }
    game.score += final_points(board_.rules(), counts);
    return game;
  }

 private:
  static constexpr int no_level = std::numeric_limits<int>::max();

  /// Column `width_` is always empty, and is the neighbour at both edges.
  struct Column {
    int height = 0;
    int left = 0;
    int right = 0;
    int lowest_hole = no_level;
    int highest_hole = 0;
  };

  /// The moves of the saved colour, or those of the others. The former are seldom asked for.
  struct Choice {
    explicit Choice(int width) : keys(width), is_stale(width) {}
    Tournament keys;
    std::vector<std::uint8_t> is_stale;
    std::vector<int> stale;
  };

  /// A vector's worth of empty cells lies under and over every column.
  Colour* cells_of(int col) { return &cells_[(col * stride_) + colour_lanes]; }

  void mark_stale(int col) {
    if (col == width_) return;
    for (Choice& choice : choices_) {
      if (choice.is_stale[col] == 0) choice.stale.push_back(col);
      choice.is_stale[col] = 1;
    }
  }

  /// A column's best move, in a number that is greater for a better move, or 0 if it has none.
  std::uint64_t key_of(int col, bool of_saved) {
    const Colour* const own = cells_of(col);
    const Colour* const right = cells_of(columns_[col].right);
    for (int base = columns_[col].height - colour_lanes; base > -colour_lanes;
         base -= colour_lanes) {
      const auto cells = hn::LoadU(colours, own + base);
      const auto matches = hn::Or(hn::Eq(cells, hn::LoadU(colours, own + base - 1)),
                                  hn::Eq(cells, hn::LoadU(colours, right + base)));
      const auto playable = hn::AndNot(hn::Eq(cells, hn::Zero(colours)), matches);
      const auto is_saved = hn::Eq(cells, hn::Set(colours, policy_.saved));
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(colours,
                        of_saved ? hn::And(is_saved, playable) : hn::AndNot(is_saved, playable),
                        mask.data());
      if (const auto found = std::bit_cast<std::uint64_t>(mask); found != 0) {
        const std::uint64_t level = base + 63 - std::countl_zero(found);
        return ((level + policy_.lifts[col]) << 32U) |
               (static_cast<std::uint64_t>(max_side - col) << 16U) | level;
      }
    }
    return 0;
  }

  std::uint64_t best_key(bool of_saved) {
    Choice& choice = choices_[of_saved ? 1 : 0];
    for (const int col : choice.stale) {
      choice.keys.set(col, key_of(col, of_saved));
      choice.is_stale[col] = 0;
    }
    choice.stale.clear();
    return choice.keys.greatest();
  }

  /// Empties a group's cells, a vertical run at a time, and returns their number.
  Score erase_group(int first_col, int first_level) {
    const Colour colour = cells_of(first_col)[first_level];
    Score size = 0;
    for (pending_.emplace_back(first_col, first_level); !pending_.empty();) {
      const auto [col, start] = pending_.back();
      pending_.pop_back();
      Colour* const own = cells_of(col);
      if (own[start] != colour) continue;
      Column& column = columns_[col];
      if (column.lowest_hole == no_level) changed_.push_back(col);
      int level = start;
      while (own[level - 1] == colour) --level;
      column.lowest_hole = std::min(column.lowest_hole, level);
      for (; own[level] == colour; ++level, ++size) {
        own[level] = 0;
        if (cells_of(column.left)[level] == colour) pending_.emplace_back(column.left, level);
        if (cells_of(column.right)[level] == colour) pending_.emplace_back(column.right, level);
      }
      column.highest_hole = std::max(column.highest_hole, level - 1);
    }
    return size;
  }

  void settle(int col) {
    Column& column = columns_[col];
    Colour* const own = cells_of(col);
    int kept = column.lowest_hole;
    for (int level = kept; level <= column.highest_hole; ++level) {
      own[kept] = own[level];
      kept += own[level] != 0 ? 1 : 0;
    }
    const int above = column.height - column.highest_hole - 1;
    std::memmove(own + kept, own + column.highest_hole + 1, above);
    std::fill(own + kept + above, own + column.height, 0);
    column = {kept + above, column.left, column.right};
    mark_stale(col);
    mark_stale(column.left);

    if (column.height > 0 || !columns_close(board_.rules())) return;
    columns_[column.left].right = column.right;
    columns_[column.right].left = column.left;
    places_.close(col);
  }

  const Board& board_;
  const Policy& policy_;
  int width_;
  std::size_t stride_;
  std::vector<Colour> cells_;
  std::vector<Column> columns_;
  ColumnPlaces places_;
  std::array<Choice, 2> choices_;
  std::vector<std::pair<int, int>> pending_;
  std::vector<int> changed_;
};

std::optional<Game> play(const Board& board, const Policy& policy, const Control& control) {
  return ColumnPlayer(board, policy).play(control);
}

}  // namespace

extern const Kernels kernels{.play = play};

}  // namespace puzzlebench::samegame::detail::fast::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
