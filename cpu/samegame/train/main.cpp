// Trains the beam search's network from nothing, by self-play on generated boards, and prints the
// weights: `puzzlebench-train > cpu/samegame/bitboard/weights.inc`.
//
// Each round plays games with the current network and then fits it to what they won. (Targets
// taken from the network's own estimates of greedy play, as in Q-learning, gave a weaker search.).

#include <algorithm>
#include <cstdio>
#include <exception>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "cpu/samegame/bitboard/planes.hpp"
#include "cpu/samegame/train/learner.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::samegame::detail {
namespace {

struct Stage {
  int rounds;
  std::size_t games;  ///< In each round.
  std::size_t width;
  int steps;
  float rate;
};

/// Narrow beams learn the basics cheaply. Wider ones then show what a real search can win.
constexpr auto stages = std::to_array<Stage>(
    {{5, 2000, 1, 1500, 2e-3F}, {5, 3000, 3, 2500, 2e-3F}, {6, 3000, 10, 4000, 1e-3F}});
constexpr std::size_t examples_kept = 1'000'000;

/// Mostly the usual size, with enough others that the network copes with them.
Board training_board(Random& random) {
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
  };
  if (random.below(8) != 0) return random_board(15, 15, 5, Rules::standard, random.next());
  const int height = between(6, bitboard_side);
  const int width = between(6, bitboard_side);
  const int colours = between(3, bitboard_colours);
  return random_board(height, width, colours, Rules::standard, random.next());
}

/// Plays a game. Then, so that the network also sees mistakes and what they cost, it plays a few
/// random moves at some point of that game and the rest again, twice.
std::vector<beam::Example> play(const Network& network, std::size_t width, Random random,
                                Score& score) {
  const beam::Kernels& kernels = beam::kernels_for(best_instruction_set());
  Board board = training_board(random);
  std::vector<beam::Example> examples;
  for (int pass = 0; pass < 3; ++pass) {
    beam::Request request{
        .start = to_planes(board).value_or(Planes{}), .network = &network, .width = width};
    request.optimism.fill(usual_optimism);
    const Playout playout = kernels.search(request, {}).best.value_or(Playout{});
    if (pass == 0) score = playout.score;
    const std::vector<beam::Example> found =
        kernels.examples(request.start, board.rules(), playout);
    // Neighbouring positions say much the same, and only the first was not chosen with hindsight.
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (i == 0 || random.below(3) == 0) examples.push_back(found[i]);
    }
    const std::vector<Move> moves = to_game(playout, board).moves;
    for (const Move move : std::span(moves).first(random.below(moves.size()))) board.play(move);
    for (std::uint64_t slips = 1 + random.below(3); slips > 0; --slips) {
      const std::vector<Move> legal = board.legal_moves();
      if (!legal.empty()) board.play(legal[random.below(legal.size())]);
    }
  }
  return examples;
}

Network train() {
  constexpr std::uint64_t seed = 0x7261696e;  // Far from the small seeds of the benchmarks' boards.
  Learner learner(seed);
  std::vector<beam::Example> examples;
  std::uint64_t games_played = 0;
  for (const Stage& stage : stages) {
    for (int round = 0; round < stage.rounds; ++round) {
      std::vector<std::vector<beam::Example>> fresh(stage.games);
      std::vector<Score> scores(stage.games);
      tbb::parallel_for(std::size_t{0}, stage.games, [&](std::size_t game) {
        fresh[game] =
            play(learner.network(), stage.width, Random(seed, games_played + game), scores[game]);
      });
      games_played += stage.games;
      // The oldest examples come from the weakest play.
      const std::size_t dropped =
          std::max(examples.size() / 4, examples.size() - std::min(examples.size(), examples_kept));
      examples.erase(examples.begin(), examples.begin() + static_cast<std::ptrdiff_t>(dropped));
      for (const auto& found : fresh) examples.insert(examples.end(), found.begin(), found.end());

      for (int step = 0; step < stage.steps; ++step) {
        learner.step(examples, stage.rate * static_cast<float>(stage.steps - step) /
                                   static_cast<float>(stage.steps));
      }
      fmt::print(stderr, "width {}, round {}: mean score {}\n", stage.width, round + 1,
                 std::accumulate(scores.begin(), scores.end(), Score{0}) / std::ssize(scores));
    }
  }
  return learner.network();
}

void print_weights(const Network& trained) {
  Network network = trained;
  fmt::print("// Written by puzzlebench-train.");
  std::size_t count = 0;
  for (const float weight : weights_of(network))
    fmt::print("{}{:.5f}F,", count++ % 8 == 0 ? '\n' : ' ', weight);
  fmt::print("\n");
}

}  // namespace
}  // namespace puzzlebench::samegame::detail

int main() {
  try {
    puzzlebench::samegame::detail::print_weights(puzzlebench::samegame::detail::train());
    return std::fflush(stdout) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 1;
  }
}
