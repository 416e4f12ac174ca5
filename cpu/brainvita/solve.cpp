// Most boards that can be solved have a great many solutions, so a narrow beam search usually finds
// one at once. The beam is widened while that is cheaper than the whole game. If it still finds
// none, every reachable position is enumerated, which proves what the best ending is.
#include "cpu/brainvita/solve.hpp"

#include <algorithm>

#include "cpu/brainvita/choice.hpp"
#include "cpu/brainvita/solutions/beam.hpp"
#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/solutions/fewest_moves.hpp"
#include "cpu/brainvita/solutions/game_tree.hpp"

namespace puzzlebench::brainvita {
namespace {

constexpr std::size_t first_beam_width = 32;
constexpr std::size_t widening = 8;
constexpr std::size_t last_beam_width = std::size_t{1} << 20U;
/// A beam this many times narrower than the whole game costs about as much as a dense sweep of it.
constexpr double positions_per_beam_place = 8192;
/// The bitmap is searched for a better ending by trying every position with fewer pegs.
constexpr int most_pegs_for_dense = 7;

Game game_of(const Puzzle& puzzle, std::vector<Jump> jumps) {
  Cells position = puzzle.start;
  for (const Jump& jump : jumps) position ^= jump.cells();
  return {puzzle.is_won(position), popcount(position), std::move(jumps)};
}

/// The best game so far, and whether it is known that none is better.
class BestGame {
 public:
  BestGame(const Puzzle& puzzle, const Control& control)
      : puzzle_(puzzle), control_(control), game_(game_of(puzzle, {})) {
    const bool can_leave_one =
        detail::possible_finishes({puzzle.board, puzzle.start, std::nullopt}) != 0;
    if (detail::possible_finishes(puzzle) == 0) least_if_lost_ = can_leave_one ? 1 : 2;
  }

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] bool is_proved() const {
    return is_exhaustive_ || game_.solvable || game_.pegs_left <= least_if_lost_;
  }

  void widen_beam_to(double widest) {
    for (; !is_proved() && width_ <= last_beam_width && static_cast<double>(width_) <= widest;
         width_ *= widening) {
      detail::BeamGame found = detail::search_beam(puzzle_, width_, control_);
      is_exhaustive_ = found.is_exhaustive;
      offer(std::move(found.jumps));
    }
  }

  void search_within(const detail::Reached& reached) {
    is_exhaustive_ = true;
    const detail::Canonicaliser canonical(puzzle_);
    const auto is_reached = [&](Cells position) {
      return reached.contains(canonical(position).position);
    };
    std::optional<Cells> end;
    for (const int cell : SetBits(detail::possible_finishes(puzzle_))) {
      if (!end && is_reached(bit(cell))) end = bit(cell);
    }
    for (int pegs = 1; !end && pegs < game_.pegs_left; ++pegs)
      end = reached.least_with(pegs, control_);
    if (!end) return;
    std::vector<Jump> jumps;
    for (Cells position = *end; position != puzzle_.start; position ^= jumps.back().cells()) {
      jumps.push_back(*std::ranges::find_if(puzzle_.board.jumps(), [&](const Jump& jump) {
        return jump.can_be_undone(position) && is_reached(position ^ jump.cells());
      }));
    }
    std::ranges::reverse(jumps);
    offer(std::move(jumps));
  }

 private:
  void offer(std::vector<Jump> jumps) {
    Game game = game_of(puzzle_, std::move(jumps));
    if (game.solvable || game.pegs_left < game_.pegs_left) game_ = std::move(game);
  }

  const Puzzle& puzzle_;
  const Control& control_;
  Game game_;
  int least_if_lost_ = 0;  ///< What parity allows, if it rules out every finish.
  bool is_exhaustive_ = false;
  std::size_t width_ = first_beam_width;
};

Game solve_in_any_moves(const Puzzle& puzzle, Algorithm algorithm, const Control& control) {
  const bool is_free = algorithm == Algorithm::automatic;
  BestGame best(puzzle, control);
  if (is_free) {
    best.widen_beam_to(first_beam_width * widening);
    if (!best.is_proved())
      best.widen_beam_to(detail::Forecast(puzzle, std::nullopt).positions /
                         positions_per_beam_place);
    if (best.is_proved()) return best.game();
    if (best.game().pegs_left > most_pegs_for_dense) algorithm = Algorithm::frontier;
  }
  try {
    best.search_within(*detail::find_reached(puzzle, algorithm, control));
  } catch (const MemoryLimitError&) {
    if (is_free) best.widen_beam_to(last_beam_width);
    if (!best.is_proved()) throw;
  }
  return best.game();
}

}  // namespace

int moves_in(std::span<const Jump> jumps) {
  int moves = 0;
  for (std::size_t i = 0; i < jumps.size(); ++i)
    moves += i > 0 && jumps[i].from == jumps[i - 1].to ? 0 : 1;
  return moves;
}

Game solve(const Puzzle& puzzle, const SolveOptions& options, const Control& control) {
  require_host(options.backend, "Brainvita's solver");
  detail::check_algorithm(options.backend, options.algorithm);
  if (options.backend == Backend::reference)
    return game_of(puzzle,
                   detail::GameTree(puzzle, control).best_game(options.fewest_moves, control));
  Game game = solve_in_any_moves(puzzle, options.algorithm, control);
  if (!options.fewest_moves || !game.solvable) return game;
  Algorithm algorithm = options.algorithm;
  return game_of(puzzle, detail::play_in_fewest_moves(
                             puzzle, *detail::find_reached(puzzle, algorithm, control), control));
}

}  // namespace puzzlebench::brainvita
