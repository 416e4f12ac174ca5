#include "cli/brainvita.hpp"

#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/brainvita_flags.hpp"
#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/generate.hpp"
#include "cpu/brainvita/verify.hpp"

namespace puzzlebench::cli {
namespace {

struct PegFlags {
  BoardFlags board;
  SolverFlags solver;
  VerifyFlags verify;
  bool fewest_moves = false;
  bool show = false;
};

/// The board before the game and after each jump, with the peg that has just landed as `@`.
std::string picture_of(const brainvita::Puzzle& puzzle, const brainvita::Game& game) {
  const auto drawn = [&](brainvita::Cells position, std::optional<int> landed) {
    std::string drawing = draw(puzzle.board, position);
    if (drawing.starts_with('#')) drawing.erase(0, drawing.find('\n') + 1);
    std::size_t at = drawing.find_first_of("o.");
    for (int cell = 0; cell < landed.value_or(0); ++cell) at = drawing.find_first_of("o.", at + 1);
    if (landed) drawing[at] = '@';
    return drawing;
  };
  brainvita::Cells position = puzzle.start;
  std::string text = drawn(position, std::nullopt);
  for (const brainvita::Jump& jump : game.jumps) {
    position ^= jump.cells();
    const brainvita::Coordinates at = coordinates_of(puzzle.board, jump);
    text +=
        fmt::format("\n{},{} to {},{}\n{}", at[0], at[1], at[2], at[3], drawn(position, jump.to));
  }
  return text + fmt::format("\n{}: {} left after {} jumps in {} moves\n",
                            game.solvable ? "Solved" : "No solution", game.pegs_left,
                            game.jumps.size(), moves_in(game.jumps));
}

ExitCode solve_brainvita(const PegFlags& flags) {
  const SolverSettings settings(flags.solver);
  if (flags.show && settings.format != Format::text)
    throw InputError("--show goes only with the format text");
  const brainvita::SolveOptions options{
      settings.backend, brainvita::algorithm_names.parse(flags.solver.algorithm.value_or("auto")),
      flags.fewest_moves};
  const brainvita::Puzzle puzzle = flags.board.puzzle(/*may_be_piped=*/true);
  brainvita::Game game;
  const Timing timing = settings.run(
      "solving", [&](const Control& control) { game = solve(puzzle, options, control); });
  if (settings.format == Format::json) {
    print(fmt::format("{{{},\"seconds\":{},\"setup_seconds\":{}}}\n",
                      json_members_of(puzzle.board, game), timing.seconds, timing.setup_seconds));
  } else if (settings.format == Format::csv) {
    bench::Records records{{"from_row", "from_col", "to_row", "to_col"}, {}};
    for (const brainvita::Coordinates& jump : answer_of(puzzle.board, game).jumps)
      records.rows.emplace_back(jump.begin(), jump.end());
    print(records, Format::csv);
    if (!game.solvable) tell(why_unsolved(game));
  } else {
    print(flags.show ? picture_of(puzzle, game) : write_game(puzzle.board, game));
  }
  return ExitCode::answered;
}

/// Judges answers, and solves the puzzle itself only if a claim calls for that.
class PegJudge {
 public:
  PegJudge(const brainvita::Puzzle& puzzle, const PegFlags& flags)
      : puzzle_(puzzle), flags_(flags), settings_(flags.solver) {}

  [[nodiscard]] Verdict verdict_on(const brainvita::Answer& answer) {
    const brainvita::Replay found = replay(puzzle_, answer);
    if (found.fault) return wrong(*found.fault);
    const std::string size = fmt::format("{} jumps in {} moves", answer.jumps.size(), found.moves);
    if (answer.solvable && !flags_.fewest_moves)
      return {true, std::nullopt, "legal, and a solution: " + size};
    const brainvita::Game& best = own_game();
    if (answer.solvable) {
      if (found.moves == moves_in(best.jumps)) return {true, true, "legal and best: " + size};
      return {false, false,
              fmt::format("legal, but not the fewest moves: {}, where {} will do", size,
                          moves_in(best.jumps))};
    }
    if (best.solvable) return wrong("it says that there is no solution, and there is one");
    if (answer.jumps.empty() && !answer.pegs_left)
      return {true, std::nullopt, "right: there is no solution"};
    if (found.pegs_left != best.pegs_left)
      return {
          false, false,
          fmt::format("there is no solution, but the fewest pegs that can be left is {}, not {}",
                      best.pegs_left, found.pegs_left)};
    return {true, true,
            fmt::format(
                "right and best: there is no solution, and the fewest pegs that can be left is {}",
                best.pegs_left)};
  }

 private:
  const brainvita::Game& own_game() {
    if (!is_solved_)
      settings_.run("solving", [&](const Control& control) {
        own_ = solve(puzzle_, {.fewest_moves = flags_.fewest_moves}, control);
      });
    is_solved_ = true;
    return own_;
  }

  const brainvita::Puzzle& puzzle_;
  const PegFlags& flags_;
  SolverSettings settings_;
  brainvita::Game own_;
  bool is_solved_ = false;
};

ExitCode verify_brainvita(PegFlags flags) {
  // A named board needs no FILE, so a lone argument is then the answer.
  if (flags.board.setup.board && !flags.verify.answer)
    std::swap(flags.board.file, flags.verify.answer);
  Verdicts verdicts(flags.verify,
                    flags.board.setup.board ? flags.board.setup.board : flags.board.file);
  const brainvita::Puzzle puzzle = flags.board.puzzle(/*may_be_piped=*/false);
  PegJudge judge(puzzle, flags);
  for (const brainvita::Answer& answer : brainvita::read_answers(
           verdicts.read_answers(brainvita::max_answer_bytes), popcount(puzzle.start)))
    verdicts.add(judge.verdict_on(answer));
  return verdicts.print("game");
}

struct GenerateFlags {
  BoardFlags board;
  Word cells;
  Word pegs;
  Word seed;
  Word format;
};

brainvita::Puzzle board_to_fill(const GenerateFlags& flags, std::uint64_t seed) {
  const auto cells = parse_cell_count(flags.cells, "--cells", 1);
  if (!cells) return flags.board.puzzle(/*may_be_piped=*/false);
  const brainvita::Setup& setup = flags.board.setup;
  if (flags.board.file || setup.board || setup.finish) {
    throw InputError(
        "--cells makes a board of its own, so it does not go with FILE, --board or --finish");
  }
  const brainvita::Board board =
      random_board(brainvita::lattice_names.parse(setup.lattice.value_or("square")), *cells, seed);
  return {board, board.all_cells(), std::nullopt};
}

ExitCode generate(const GenerateFlags& flags) {
  const Format format = parse_text_or_json(flags.format);
  const std::uint64_t seed = parse_seed(flags.seed);
  const auto pegs = parse_cell_count(flags.pegs, "--pegs", 1);
  const brainvita::Puzzle puzzle = board_to_fill(flags, seed);
  if (pegs && *pegs > puzzle.board.size()) {
    throw InputError(
        fmt::format("--pegs is {}, but the board has {} cells", *pegs, puzzle.board.size()));
  }
  const std::string drawing =
      draw(puzzle.board, random_solvable_position(puzzle.board, puzzle.finishes(), pegs, seed));
  print(format == Format::json ? nlohmann::json{{"drawing", drawing}}.dump() + '\n' : drawing);
  return ExitCode::answered;
}

void add_solve_and_verify(const Command& game) {
  const auto flags = std::make_shared<PegFlags>();
  const Command solve =
      game.subcommand("solve", "Find a solution, or else the fewest pegs that can be left");
  flags->board.add_to(solve);
  flags->board.add_holes_to(solve);
  solve.flag("--fewest-moves", flags->fewest_moves, "A run of jumps by one peg is one move");
  solve.flag("--show", flags->show, "Draw the board after each jump");
  flags->solver.add_to(solve, "auto (default), frontier or dense");
  solve.on_run([flags] { return solve_brainvita(*flags); });

  const Command verify =
      game.subcommand("verify", "Replay games, and check any claim that there is no solution");
  flags->board.add_to(verify);
  flags->verify.add_to(verify);
  flags->board.add_holes_to(verify);
  verify.flag("--fewest-moves", flags->fewest_moves, "Check too that no solution has fewer moves");
  flags->solver.add_limits_to(verify);
  verify.on_run([flags] { return verify_brainvita(*flags); });
}

void add_generate(const Command& game) {
  const Command command = game.subcommand("generate", "Draw a random position that can be solved");
  const auto flags = std::make_shared<GenerateFlags>();
  flags->board.add_to(command);
  command.option("--cells", "N", flags->cells, "Use a board of N cells in a random shape");
  command.option("--pegs", "N", flags->pegs, "Pegs to place (default: up to half the cells)");
  command.option("--seed", "N", flags->seed, "The same seed gives the same position (default: 0)");
  command.option("--format", "NAME", flags->format, "text (default) or json");
  command.on_run([flags] { return generate(*flags); });
}

}  // namespace

void add_brainvita(const Command& program) {
  const Command game = program.subcommand("brainvita", "Peg solitaire");
  add_brainvita_levels(game,
                       [](const auto& puzzle, const auto& options, const SolverFlags& /*flags*/,
                          const Control& control) { return enumerate(puzzle, options, control); });
  add_brainvita_solutions(game);
  add_solve_and_verify(game);
  add_generate(game);
}

}  // namespace puzzlebench::cli
