#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/units.hpp"
#include "cpu/zuma/formats.hpp"
#include "cpu/zuma/generate.hpp"
#include "cpu/zuma/solve.hpp"

namespace puzzlebench::cli {
namespace {

void add_rules_option(const Command& command, Word& target) {
  command.option("--rules", "NAME", target, "cascade (default) or single");
}

zuma::Rules parse_rules(const Word& word) {
  return zuma::rules_names.parse(word.value_or("cascade"));
}

std::vector<zuma::Puzzle> read_batch(const Word& file, const Word& rules) {
  const zuma::Rules chosen = parse_rules(rules);
  return read_puzzles(TextFile::read(file.value_or("-"), zuma::max_file_bytes), chosen, tell);
}

struct InsertFlags {
  Word row;
  Word hand;
  Word batch;
  Word rules;
  SolverFlags solver;
  bool show = false;

  [[nodiscard]] std::vector<zuma::Puzzle> puzzles() const {
    if (!row || (row == "-" && !hand && !batch)) return read_batch(batch, rules);
    if (batch || !hand)
      throw InputError("give BOARD and HAND, or else --batch FILE; an empty hand is written ''");
    return {zuma::Puzzle(*row, *hand, parse_rules(rules))};
  }
};

std::string answer_text(const zuma::Solution& solution) {
  if (solution.is_exact) return std::to_string(solution.insertions());
  return solution.steps ? fmt::format("from {} to {}", solution.lower_bound, solution.insertions())
                        : fmt::format("at least {}, or -1", solution.lower_bound);
}

std::string drawing_of(const zuma::Puzzle& puzzle, const std::vector<zuma::Step>& steps) {
  std::string text;
  zuma::Balls row = puzzle.row();
  for (const auto& [insertion, after] : steps) {
    text += fmt::format("  {} at {:<3} {}({}){} -> {}\n", insertion.colour, insertion.position,
                        row.substr(0, insertion.position), insertion.colour,
                        row.substr(insertion.position), after.empty() ? "(empty)" : after);
    row = after;
  }
  return text;
}

std::string solution_as_json(const zuma::Solution& solution, double setup_seconds) {
  std::vector<std::string> moves;
  for (const zuma::Step& step : solution.steps.value_or(std::vector<zuma::Step>()))
    moves.push_back(fmt::format(R"([{},"{}"])", step.insertion.position, step.insertion.colour));
  return fmt::format(
      R"({{"insertions":{},"moves":[{}],"optimal":{},"lower_bound":{},"nodes":{},"seconds":{},"setup_seconds":{}}})"
      "\n",
      solution.is_exact || solution.steps ? std::to_string(solution.insertions()) : "null",
      join(moves, ","), solution.is_exact, solution.lower_bound, solution.nodes, solution.seconds,
      setup_seconds);
}

std::vector<bench::Cell> cells_for(const zuma::Puzzle& puzzle, const zuma::Solution& solution) {
  std::vector<std::string> moves;
  for (const zuma::Step& step : solution.steps.value_or(std::vector<zuma::Step>()))
    moves.push_back(fmt::format("{}{}", step.insertion.colour, step.insertion.position));
  return {puzzle.row(),
          puzzle.hand(),
          solution.is_exact || solution.steps ? bench::Cell(std::int64_t{solution.insertions()})
                                              : bench::Cell(),
          join(moves, " "),
          solution.is_exact,
          std::int64_t{solution.lower_bound}};
}

ExitCode solve_zuma(const InsertFlags& flags) {
  SolverSettings settings(flags.solver);
  if (flags.show && settings.format != Format::text)
    throw InputError("--show goes only with the format text");
  const zuma::SolveOptions options{settings.backend,
                                   std::exchange(settings.time_limit_s, std::nullopt)};
  const std::vector<zuma::Puzzle> puzzles = flags.puzzles();
  std::vector<zuma::Solution> solutions;
  const Timing each =
      settings
          .run("searching",
               [&](const Control& control) { solutions = zuma::solve(puzzles, options, control); })
          .shared_by(puzzles.size());

  std::string text;
  bench::Records records{{"board", "hand", "insertions", "moves", "optimal", "lower_bound"}, {}};
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    const zuma::Solution& solution = solutions[i];
    if (settings.format == Format::csv) records.rows.push_back(cells_for(puzzles[i], solution));
    text += settings.format == Format::json ? solution_as_json(solution, each.setup_seconds)
                                            : answer_text(solution) + '\n';
    if (flags.show && solution.steps) text += drawing_of(puzzles[i], *solution.steps);
  }
  print(settings.format == Format::csv ? to_csv(records) : text);
  if (std::ranges::all_of(solutions, &zuma::Solution::is_exact)) return ExitCode::answered;
  tell("the time limit ended a search, so only its bounds are given");
  return ExitCode::limited;
}

struct CheckInsertionsFlags {
  Word file;
  Word rules;
  Word time_limit;
  VerifyFlags verify;
};

Verdict verdict_on(const zuma::Puzzle& puzzle, const zuma::Claim& claim,
                   const zuma::Solution& own) {
  if (const auto fault = fault_in_moves(puzzle, claim)) return wrong(*fault);
  if (own.steps && claim.lower_bound > own.insertions())
    return wrong(fmt::format("the lower bound is false: {} will do", own.insertions()));
  const bool is_refuted = claim.insertions == -1
                              ? own.steps.has_value()
                              : claim.insertions < own.lower_bound ||
                                    claim.insertions > std::ssize(puzzle.hand()) ||
                                    (own.steps && claim.insertions > own.insertions());
  if (is_refuted)
    return {false, false,
            fmt::format("{}the answer is {}, not {}", claim.moves ? "legal, but " : "",
                        answer_text(own), claim.insertions)};
  if (own.is_exact || (claim.moves && claim.insertions == own.lower_bound))
    return {true, true,
            fmt::format("{}: {}", claim.moves ? "legal and best" : "right", claim.insertions)};
  return {true, std::nullopt,
          fmt::format("{}, with no proof that it is the best: the answer is {}",
                      claim.moves ? "legal" : "not refuted", answer_text(own))};
}

ExitCode verify_zuma(const CheckInsertionsFlags& flags) {
  Verdicts verdicts(flags.verify, flags.file);
  const double seconds = parse_seconds(flags.time_limit.value_or("10"), "--time-limit");
  const std::vector<zuma::Puzzle> puzzles = read_batch(flags.file, flags.rules);
  const TextFile answers = verdicts.read_answers(zuma::max_file_bytes);
  const std::vector<zuma::Claim> claims = zuma::read_claims(answers);
  check_answer_count(answers, claims.size(), puzzles.size());
  Control control;
  control.memory_limit = available_memory();
  const std::vector<zuma::Solution> own = zuma::solve(puzzles, {default_backend, seconds}, control);
  for (std::size_t i = 0; i < claims.size(); ++i)
    verdicts.add(verdict_on(puzzles[i], claims[i], own[i]));
  return verdicts.print("puzzle");
}

struct RecipeFlags {
  Word row;
  Word hand;
  Word colours;
  Word rules;
  Word count;
  Word seed;
};

ExitCode generate_zuma(const RecipeFlags& flags) {
  const zuma::Recipe recipe{
      static_cast<int>(parse_count(flags.row.value_or("16"), "--length", 2, zuma::max_row)),
      static_cast<int>(parse_count(flags.hand.value_or("5"), "--hand", 1, zuma::max_hand)),
      static_cast<int>(parse_count(flags.colours.value_or("5"), "--colours", 1, zuma::max_colours)),
      parse_rules(flags.rules)};
  const std::uint64_t seed = parse_seed(flags.seed);
  for (std::uint64_t i = 0,
                     count = parse_count(flags.count.value_or("1"), "--count", 1, UINT32_MAX);
       i < count; ++i) {
    const zuma::Puzzle puzzle = random_puzzle(recipe, seed, i);
    print(puzzle.row() + ',' + puzzle.hand() + '\n');
  }
  return ExitCode::answered;
}

void add_zuma_solve(const Command& game) {
  const Command command = game.subcommand("solve", "Find the fewest insertions that empty the row");
  const auto flags = std::make_shared<InsertFlags>();
  command.option("BOARD", "", flags->row, "The row, a letter a ball");
  command.option("HAND", "", flags->hand, "The balls to insert");
  command.option("--batch", "FILE", flags->batch, "Lines of board,hand (default: standard input)");
  add_rules_option(command, flags->rules);
  command.flag("--show", flags->show, "Draw each winning insertion");
  flags->solver.add_to(command, "", "For each puzzle; then give the bounds found");
  command.on_run([flags] { return solve_zuma(*flags); });
}

void add_zuma_verify(const Command& game) {
  const Command command =
      game.subcommand("verify", "Replay insertions, and see if they are the fewest");
  const auto flags = std::make_shared<CheckInsertionsFlags>();
  command.option("FILE", "", flags->file, "Lines of board,hand");
  flags->verify.add_to(command);
  add_rules_option(command, flags->rules);
  command.option("--time-limit", "SECONDS", flags->time_limit,
                 "For showing that one is the best (default: 10)");
  command.on_run([flags] { return verify_zuma(*flags); });
}

void add_zuma_generate(const Command& game) {
  const Command command = game.subcommand("generate", "Print random puzzles that can be solved");
  const auto flags = std::make_shared<RecipeFlags>();
  command.option("--length", "N", flags->row, "The most balls in the row (default: 16)");
  command.option("--hand", "N", flags->hand, "The balls in the hand (default: 5)");
  command.option("--colours", "N", flags->colours, "The colours to choose from (default: 5)");
  add_rules_option(command, flags->rules);
  command.option("--count", "N", flags->count, "Puzzles to print (default: 1)");
  command.option("--seed", "N", flags->seed, "The same seed gives the same puzzles (default: 0)");
  command.on_run([flags] { return generate_zuma(*flags); });
}

}  // namespace

void add_zuma(const Command& program) {
  const Command game = program.subcommand("zuma", "Empty a row of coloured balls");
  add_zuma_solve(game);
  add_zuma_verify(game);
  add_zuma_generate(game);
}

}  // namespace puzzlebench::cli
