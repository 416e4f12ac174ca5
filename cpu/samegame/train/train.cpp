// A game backs the ranks of its beam's last positions up through all the moves that it played, as
// TreeStrap does in chess (Veness et al., 2009). So every position that a beam kept gives a target,
// and not only those of its best game.
#include "cpu/samegame/train/train.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

#include "cpu/samegame/bitboard/beam_kernel.hpp"
#include "cpu/samegame/bitboard/estimate_kernel.hpp"
#include "cpu/samegame/train/learner.hpp"

namespace puzzlebench::samegame::detail {
namespace {

/// A game gives at most this many lessons, since they have much in common.
constexpr std::size_t lessons_per_game = 100;

/// Mostly the usual size and rules, with enough others that the network copes with them. There
/// are no large boards, since the narrow beams that training can afford on those teach it worse
/// play.
beam::Request training_game(Random& random) {
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
  };
  const bool has_usual_size = random.below(5) != 0;
  const int height = has_usual_size ? 15 : between(6, Small::side);
  const int width = has_usual_size ? 15 : between(6, Small::side);
  const int colours = has_usual_size ? 5 : between(3, Small::colours);
  constexpr std::array all_rules{Rules::standard, Rules::gravity, Rules::gravity, Rules::tatham,
                                 Rules::tatham_s1};
  const bool has_usual_goal = random.below(4) != 0;
  const Rules rules = all_rules[has_usual_goal ? 0 : random.below(all_rules.size())];
  const bool clears = !has_usual_goal && (rules == Rules::standard || random.below(4) == 0);
  const Objective objective = clears ? Objective::clear : Objective::score;
  const Board board = random_board(height, width, colours, rules, random.next());
  return {.start = planes_of(board),
          .objective = objective,
          .ranking = {goal_for(board, objective), random.next()}};
}

/// For each node, the most that it gains on the way to an ending or to a position that was dropped,
/// where the network's estimate stands for the rest.
std::vector<float> backed_up(std::span<const beam::Edge> edges, std::size_t nodes) {
  std::vector<float> gains(nodes, -HUGE_VALF);
  for (const beam::Edge& edge : edges | std::views::reverse) {
    const float rest =
        edge.to == beam::no_node ? static_cast<float>(edge.estimate) : gains[edge.to];
    gains[edge.from] = std::max(gains[edge.from], static_cast<float>(edge.gain) + rest);
  }
  return gains;
}

learning::Game<Lesson> play(const Network& network, std::size_t width, Random random) {
  beam::Graph graph;
  beam::Request request = training_game(random);
  request.network = &network;
  request.width = width;
  request.graph = &graph;
  const Score score =
      beam::kernels_for(best_instruction_set()).search(request, {}).best.value_or(Playout{}).score;
  const std::span<const Planes<Small>> nodes = std::get<beam::Boards<Small>>(graph.nodes);
  const std::vector<float> gains = backed_up(graph.edges, nodes.size());
  std::vector<Lesson> lessons(std::min(lessons_per_game, gains.size() / Lesson::size));
  for (Lesson& lesson : lessons) {
    const std::size_t first = random.below(gains.size() - Lesson::size + 1);
    std::copy_n(&gains[first], Lesson::size, lesson.targets.begin());
    estimate::kernels_for(best_instruction_set())
        .features(request.ranking.goal, nodes.subspan(first, Lesson::size), lesson.features);
  }
  return {std::move(lessons), score};
}

struct Trainee : Learner {
  static constexpr int steps_per_round = 64;

  using Learner::Learner;

  [[nodiscard]] auto player() const { return std::bind_front(play, network_of(weights())); }
};

}  // namespace

std::vector<std::int16_t> train(std::span<const learning::Stage> stages) {
  Trainee trainee(learning::training_seed);
  learning::train_by_self_play<Lesson>(trainee, stages);
  const auto weights = trainee.weights();
  return {weights.begin(), weights.end()};
}

}  // namespace puzzlebench::samegame::detail
