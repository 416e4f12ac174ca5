// A position's rank adds up d(d + 2) for each tile that is d steps from home, and a penalty for
// each pair that must pass each other within their home row or column. Under the plain Manhattan
// distance a beam orders the easy tiles first, and then has to drag the far ones through them.
#include "cpu/sliding/search/distance_guide.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "cpu/sliding/core/frame.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::sliding::detail {
namespace {

constexpr int conflict_penalty = 12;

/// A position is the home of the tile in each cell. Axis 0 counts rows and axis 1 columns.
class DistanceGuide final : public Guide {
 public:
  DistanceGuide(const Board& board, int blank_home)
      : shape_(board.shape()), blank_home_(blank_home) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      at_[0][cell] = static_cast<std::uint8_t>(cell / shape_.cols);
      at_[1][cell] = static_cast<std::uint8_t>(cell % shape_.cols);
      tile_keys_[cell] = mix_bits(cell + 1) | 1U;
      cell_keys_[cell] = mix_bits(tile_keys_[cell]);
      root_.push_back(static_cast<std::uint8_t>(home_of(board.tiles()[cell], blank_home)));
    }
  }

  Rating start(std::size_t places, std::size_t place) override {
    positions_.resize(places * root_.size());
    std::ranges::copy(root_, &positions_[place * root_.size()]);
    Rating rating;
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int home = root_[cell];
      if (home == blank_home_) continue;
      const int steps = distance(cell, home);
      // Each conflict is met twice.
      const int pairs =
          conflicts(root_.data(), 0, home, cell) + conflicts(root_.data(), 1, home, cell);
      rating.rank += cost_of(steps) + (pairs * conflict_penalty / 2);
      rating.estimate = static_cast<std::uint16_t>(rating.estimate + steps);
    }
    return rating;
  }

  void rate(std::span<Child> children, int from, int to) const override {
    const int axis = at_[0][from] != at_[0][to] ? 0 : 1;
    const std::uint64_t slide_key = cell_keys_[from] - cell_keys_[to];
    for (Child& child : children) {
      const std::uint8_t* const homes = &positions_[child.parent * root_.size()];
      const int home = homes[to];
      const int before = distance(to, home);
      const int after = distance(from, home);
      const int pairs = conflicts(homes, axis, home, from) - conflicts(homes, axis, home, to);
      Rating& rating = child.rating;
      rating.hash += tile_keys_[home] * slide_key;
      rating.rank += cost_of(after) - cost_of(before) + (pairs * conflict_penalty);
      rating.estimate = static_cast<std::uint16_t>(rating.estimate + after - before);
    }
  }

  void keep(std::span<const Child> children, int blank, std::size_t first) override {
    for (const Child& child : children) {
      std::uint8_t* const homes = &positions_[first++ * root_.size()];
      std::memcpy(homes, &positions_[child.parent * root_.size()], root_.size());
      std::swap(homes[child.from], homes[blank]);
    }
  }

 private:
  template <class Item>
  using ByCell = std::array<Item, max_beam_cells>;

  [[nodiscard]] static int cost_of(int steps) { return steps * (steps + 2); }

  [[nodiscard]] int distance(int a, int b) const {
    return std::abs(at_[0][a] - at_[0][b]) + std::abs(at_[1][a] - at_[1][b]);
  }

  /// How many tiles the one that belongs in `home` would have to pass within its home line, if it
  /// stood in `cell`.
  [[nodiscard]] int conflicts(const std::uint8_t* homes, int axis, int home, int cell) const {
    const ByCell<std::uint8_t>& line_of = at_[axis];
    if (line_of[cell] != line_of[home]) return 0;
    const int step = axis == 0 ? 1 : shape_.cols;
    int other = cell - (at_[1 - axis][cell] * step);
    int count = 0;
    for (int left = axis == 0 ? shape_.cols : shape_.rows; left > 0; --left, other += step) {
      const int its_home = homes[other];
      count += static_cast<int>(line_of[its_home] == line_of[home]) &
               static_cast<int>(its_home != blank_home_) &
               static_cast<int>((other < cell) != (its_home < home));
    }
    return count;
  }

  Shape shape_;
  int blank_home_;
  std::array<ByCell<std::uint8_t>, 2> at_{};  ///< By axis.
  ByCell<std::uint64_t> tile_keys_{};
  ByCell<std::uint64_t> cell_keys_{};
  std::vector<std::uint8_t> root_;
  std::vector<std::uint8_t> positions_;
};

}  // namespace

std::unique_ptr<Guide> guide_by_distances(const Board& board, int blank_home) {
  return std::make_unique<DistanceGuide>(board, blank_home);
}

}  // namespace puzzlebench::sliding::detail
