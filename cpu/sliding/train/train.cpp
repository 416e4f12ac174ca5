// A beam only has to keep the position that its solution will go through. So a lesson sets that
// position beside some others of its layer, and the loss is the surprise that it is the one: a
// softmax over their ranks. Fitting the ranks to backed-up lengths, as Same Game does with scores,
// flattens them wherever a beam is stuck, and never gets going.
#include "cpu/sliding/train/train.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <functional>

#include <tbb/task_arena.h>

#include "cpu/learning/adam.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/ranking/learned_guide.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// The home of the tile in each cell.
using Homes = std::vector<std::uint8_t>;

struct Lesson {
  static constexpr std::size_t size = 8;

  Shape shape;
  int blank_home = 0;
  std::array<Homes, size> positions;  ///< The first is the solution's.
};

Homes homes_on(const Board& board, int blank_home) {
  Homes homes;
  for (const Tile tile : board.tiles())
    homes.push_back(static_cast<std::uint8_t>(home_of(tile, blank_home)));
  return homes;
}

/// Passes on what a beam asks of its guide, and keeps every layer's positions. It is for one
/// thread.
class Recorder final : public Guide {
 public:
  Recorder(std::unique_ptr<Guide> guide, Homes root)
      : guide_(std::move(guide)), cells_(root.size()), layers_{std::move(root)} {}

  Rating start(std::size_t places, std::size_t place) override {
    entries_.resize(places);
    return guide_->start(places, place);
  }

  void rate(std::span<Child> children, int from, int to) const override {
    guide_->rate(children, from, to);
  }

  void keep(std::span<const Child> children, int blank, std::size_t first) override {
    guide_->keep(children, blank, first);
    for (const Child& child : children) {
      const Entry parent = entries_[child.parent];
      if (parent.layer + 1 == layers_.size()) layers_.emplace_back();
      Homes& layer = layers_[parent.layer + 1];
      const Entry own = entries_[first++] = {parent.layer + 1, layer.size()};
      const auto homes = std::span(layers_[parent.layer]).subspan(parent.start, cells_);
      layer.insert(layer.end(), homes.begin(), homes.end());
      std::swap(layer[own.start + blank], layer[own.start + child.from]);
    }
  }

  [[nodiscard]] Homes any_position(std::size_t layer, Random& random) const {
    const Homes& all = layers_[layer];
    const auto homes = std::span(all).subspan(cells_ * random.below(all.size() / cells_), cells_);
    return {homes.begin(), homes.end()};
  }

 private:
  struct Entry {
    std::size_t layer = 0;
    std::size_t start = 0;
  };

  std::unique_ptr<Guide> guide_;
  std::size_t cells_;
  std::vector<Homes> layers_;   ///< Each has its positions end to end.
  std::vector<Entry> entries_;  ///< By place.
};

struct Puzzle {
  Board board;
  int blank_home;
};

/// Mostly squares with the usual goal, and a few long strips. The walks range from the short
/// stretches in which a search looks for shortcuts to boards that are as good as random.
Puzzle training_puzzle(Random& random) {
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
  };
  const int side = between(5, 8);
  const int kind = between(1, 10);
  const bool is_usual = kind <= 6;
  Shape shape{side, side};
  if (!is_usual)
    shape =
        kind == 10 ? Shape{between(2, 3), between(12, 24)} : Shape{between(2, 10), between(5, 11)};
  const int home =
      is_usual || random.below(2) == 0
          ? 0
          : (between(0, (shape.rows - 1) / 2) * shape.cols) + between(0, (shape.cols - 1) / 2);
  const std::uint64_t walk = (shape.cells() * shape.cells() / 8) << random.below(6);
  return {random_board(framed_goal(shape, home), walk, random.next()), home};
}

learning::Game<Lesson> play(const Ranking& ranking, std::size_t width, Random random) {
  // Neighbouring layers have much in common, and the first and last ones leave little to choose.
  constexpr std::size_t layers_per_lesson = 3;
  constexpr std::size_t margin = 8;
  const auto [start, blank_home] = training_puzzle(random);
  Board board = start;
  Recorder recorder(learned_guide(board, blank_home, ranking), homes_on(board, blank_home));
  const std::size_t bucket_width = 2 * width / board.tiles().size();
  Moves moves;
  tbb::task_arena(1).execute(
      [&] { moves = search_by_beam(board, recorder, bucket_width, INT_MAX, {}).moves; });
  learning::Game<Lesson> game{.lessons = {}, .result = std::ssize(moves)};
  for (std::size_t layer = 1; layer <= moves.size(); ++layer) {
    board.play(moves[layer - 1]);
    if (layer < margin || layer + margin > moves.size() || random.below(layers_per_lesson) != 0)
      continue;
    Lesson& lesson =
        game.lessons.emplace_back(Lesson{board.shape(), blank_home, {homes_on(board, blank_home)}});
    for (Homes& other : std::span(lesson.positions).subspan(1))
      other = recorder.any_position(layer, random);
  }
  if (board != framed_goal(board.shape(), blank_home)) game.lessons.clear();
  return game;
}

void add_gradient(const Lesson& lesson, std::span<const float> weights, std::span<float> gradient) {
  const Features features(lesson.shape, lesson.blank_home);
  std::array<std::vector<Feature>, Lesson::size> lists;
  std::array<float, Lesson::size> ranks{};
  for (std::size_t i = 0; i < Lesson::size; ++i) {
    ranks[i] = static_cast<float>(features.add_all(lesson.positions[i], lists[i])) / rank_unit;
    for (const Feature feature : lists[i]) ranks[i] += weights[feature];
  }
  const float lowest = std::ranges::min(ranks);
  float all_odds = 0;
  for (const float rank : ranks) all_odds += std::exp(lowest - rank);
  for (std::size_t i = 0; i < Lesson::size; ++i) {
    const float slope = (i == 0 ? 1.F : 0.F) - (std::exp(lowest - ranks[i]) / all_odds);
    for (const Feature feature : lists[i]) gradient[feature] += slope;
  }
}

class Trainee {
 public:
  static constexpr int steps_per_round = 16;

  [[nodiscard]] std::vector<std::int16_t> weights() const {
    std::vector<std::int16_t> whole;
    for (const float weight : adam_.weights())
      whole.push_back(static_cast<std::int16_t>(std::lround(weight * rank_unit)));
    return whole;
  }

  [[nodiscard]] auto player() const { return std::bind_front(play, Ranking(weights())); }

  void step(std::span<const Lesson> lessons, float rate) {
    adam_.step(lessons, rate, [&](std::span<const Lesson* const> part) {
      std::vector<float> gradient(feature_count());
      for (const Lesson* lesson : part) add_gradient(*lesson, adam_.weights(), gradient);
      return gradient;
    });
  }

 private:
  learning::Adam adam_{std::vector<float>(feature_count()),
                       {.seed = learning::training_seed,
                        .weight_decay = 0.02F,
                        .damping = 0.05F,
                        .largest_weight = 100}};
};

}  // namespace

std::vector<std::int16_t> train(std::span<const learning::Stage> stages) {
  Trainee trainee;
  learning::train_by_self_play<Lesson>(trainee, stages);
  return trainee.weights();
}

}  // namespace puzzlebench::sliding::detail
