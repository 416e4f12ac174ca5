// A move changes one tile's need, so a child's rank is its parent's with that tile's features taken
// off and put on again.
#include "cpu/sliding/ranking/learned_guide.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// A position is the home of the tile in each cell, and then the code of the tile with each home.
class LearnedGuide final : public Guide {
 public:
  LearnedGuide(const Board& board, int blank_home, const Ranking& ranking)
      : ranking_(ranking),
        features_(board.shape(), blank_home),
        cells_(board.tiles().size()),
        root_(2 * cells_) {
    std::vector<Feature> own;
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
      for (int home = 0; home < board.shape().cells(); ++home) {
        own.clear();
        const int prior = features_.add_own(cell, home, own);
        const bool is_blank = home == blank_home;
        placings_.push_back(
            {prior + weight_of(own),
             static_cast<std::uint8_t>(is_blank ? 0 : board.shape().distance(cell, home)),
             static_cast<std::uint8_t>(is_blank ? Ranking::no_code
                                                : features_.code_of(cell, home))});
      }
      homes_.push_back({mix_bits(cell + 1) | 1U, partners_of(cell, blank_home)});
      blank_ranks_.push_back(placings_at(cell)[blank_home].rank);
      root_[cell] = static_cast<std::uint8_t>(home_of(board.tiles()[cell], blank_home));
      root_[cells_ + root_[cell]] = placings_at(cell)[root_[cell]].code;
    }
  }

  Rating start(std::size_t places, std::size_t place) override {
    memory_ = PageBuffer(places * root_.size());
    std::ranges::copy(root_, position_at(place));
    std::vector<Feature> all;
    Rating rating{.rank = features_.add_all(std::span(root_).first(cells_), all)};
    rating.rank += weight_of(all);
    for (std::size_t cell = 0; cell < cells_; ++cell)
      rating.estimate =
          static_cast<std::uint16_t>(rating.estimate + placings_at(cell)[root_[cell]].distance);
    return rating;
  }

  void rate(std::span<Child> children, int from, int to) const override {
    // The tile slides the other way from the blank.
    const Partners left = partners_of(to, from);
    const Partners joined = partners_of(from, from, to);
    const std::uint64_t slide_key = mix_bits(homes_[from].key) - mix_bits(homes_[to].key);
    const int blank_change = blank_ranks_[to] - blank_ranks_[from];
    const auto& [by_cells, by_homes] = ranking_.pairs;
    for (Child& child : children) {
      const std::uint8_t* const homes = position_at(child.parent);
      const std::uint8_t* const codes = homes + cells_;
      const Home& home = homes_[homes[to]];
      const Placing before = placings_at(to)[homes[to]];
      const Placing after = placings_at(from)[homes[to]];
      int change = blank_change + after.rank - before.rank;
      for (std::size_t offset = 0; offset < pair_offsets.size(); ++offset) {
        change += by_cells[after.code][offset][codes[homes[joined[offset]]]] -
                  by_cells[before.code][offset][codes[homes[left[offset]]]];
      }
      for (std::size_t offset = 0; offset < pair_offsets.size(); ++offset) {
        const std::uint8_t code = codes[home.partners[offset]];
        change += by_homes[after.code][offset][code] - by_homes[before.code][offset][code];
      }
      Rating& rating = child.rating;
      rating.hash += home.key * slide_key;
      rating.rank += change;
      rating.estimate =
          static_cast<std::uint16_t>(rating.estimate + after.distance - before.distance);
    }
  }

  void keep(std::span<const Child> children, int blank, std::size_t first) override {
    for (const Child& child : children) {
      const std::uint8_t* const parent = position_at(child.parent);
      std::uint8_t* const homes = position_at(first++);
      std::memcpy(homes, parent, root_.size());
      const std::uint8_t home = homes[child.from] = parent[blank];
      homes[blank] = parent[child.from];
      homes[cells_ + home] = placings_at(child.from)[home].code;
    }
  }

 private:
  /// One tile in one cell.
  struct Placing {
    std::int32_t rank;
    std::uint8_t distance;
    std::uint8_t code;
  };

  /// By offset. The blank, whose pairs weigh nothing, stands in for those that are off the board.
  using Partners = std::array<std::uint8_t, pair_offsets.size()>;

  struct Home {
    std::uint64_t key;
    Partners partners;
  };

  /// The blank also stands in for the cell that is `vacated`.
  [[nodiscard]] Partners partners_of(int cell, int blank, int vacated = -1) const {
    Partners partners{};
    for (std::size_t offset = 0; offset < pair_offsets.size(); ++offset) {
      const int partner = features_.partner_of(cell, offset);
      partners[offset] =
          static_cast<std::uint8_t>(partner < 0 || partner == vacated ? blank : partner);
    }
    return partners;
  }

  [[nodiscard]] int weight_of(const std::vector<Feature>& features) const {
    int sum = 0;
    for (const Feature feature : features) sum += ranking_.weights[feature];
    return sum;
  }

  /// By the tile's home.
  [[nodiscard]] const Placing* placings_at(std::size_t cell) const {
    return &placings_[cell * cells_];
  }
  [[nodiscard]] std::uint8_t* position_at(std::size_t place) const {
    return &memory_.as<std::uint8_t>()[place * root_.size()];
  }

  const Ranking& ranking_;
  Features features_;
  std::size_t cells_;
  std::vector<std::uint8_t> root_;
  std::vector<Placing> placings_;
  std::vector<Home> homes_;
  std::vector<int> blank_ranks_;  ///< By cell.
  PageBuffer memory_;
};

}  // namespace

Ranking::Ranking(std::span<const std::int16_t> all_weights)
    : weights(all_weights.begin(), all_weights.end()) {
  if (weights.size() != feature_count())
    throw std::logic_error("the sliding weights do not match the features, so train them again");
  for (const Pairing pairing : {Pairing::cells, Pairing::homes}) {
    for (int first = 0; first < code_count; ++first) {
      Pairs& own = pairs[static_cast<std::size_t>(pairing)].emplace_back();
      for (std::size_t offset = 0; offset < pair_offsets.size(); ++offset) {
        for (int second = 0; second < code_count; ++second)
          own[offset][second] = weights[pair_feature(pairing, offset, first, second)];
      }
    }
  }
}

const Ranking& trained_ranking() {
  static constexpr auto weights = std::to_array<std::int16_t>({
#include "cpu/sliding/ranking/weights.inc"
  });
  static const Ranking ranking(weights);
  return ranking;
}

std::unique_ptr<Guide> learned_guide(const Board& board, int blank_home, const Ranking& ranking) {
  return std::make_unique<LearnedGuide>(board, blank_home, ranking);
}

}  // namespace puzzlebench::sliding::detail
