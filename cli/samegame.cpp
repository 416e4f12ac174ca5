
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/samegame_picture.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/common/interrupt.hpp"
#include "cpu/common/units.hpp"
#include "cpu/samegame/formats.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "cpu/samegame/solve.hpp"
#include "cpu/samegame/verify.hpp"

namespace puzzlebench::cli {
namespace {

using samegame::Board;

struct GridFlags {
  Word file;
  Word input;
  Word rules;

  void add_to(const Command& command) {
    command.option("FILE", "", file, "The board (default: standard input)");
    command.option("--input", "FORM", input, "auto (default), header, grid or codingame");
    command.option("--rules", "NAME", rules,
                   "gravity (default), standard, schadd, tatham or tatham-s1");
  }

  [[nodiscard]] Board board() const {
    const auto form = samegame::input_form_names.parse(input.value_or("auto"));
    const auto chosen = rules ? std::optional(samegame::rules_names.parse(*rules)) : std::nullopt;
    return read_board(TextFile::read(file.value_or("-"), samegame::max_file_bytes), form, chosen,
                      tell);
  }
};

struct PlayFlags {
  GridFlags grid;
  SolverFlags solver;
  Word objective;
  Word work;
  bool show = false;
};

std::string moves_as_json(const std::vector<samegame::Move>& moves) {
  std::string list;
  for (const samegame::Move move : moves)
    list += fmt::format("{}[{},{}]", list.empty() ? "" : ",", move.row, move.col);
  return '[' + list + ']';
}

void print_solution(const samegame::Solution& solution, Format format, double seconds,
                    double setup_seconds) {
  const samegame::Game& game = solution.game;
  if (format == Format::json) {
    print(fmt::format(
        R"({{"moves":{},"score":{},"cells_left":{},"optimal":{},"algorithm":"{}","moves_tried":{},"seconds":{},"setup_seconds":{}}})"
        "\n",
        moves_as_json(game.moves), game.score, game.cells_left, solution.optimal,
        samegame::algorithm_names[solution.algorithm], solution.moves_tried, seconds,
        setup_seconds));
  } else if (format == Format::csv) {
    bench::Records records{{"row", "col"}, {}};
    for (const samegame::Move move : game.moves)
      records.rows.push_back(
          {static_cast<std::uint64_t>(move.row), static_cast<std::uint64_t>(move.col)});
    print(records, format);
  } else {
    print(write_moves(game.moves));
  }
}

ExitCode play_samegame(const PlayFlags& flags) {
  SolverSettings settings(flags.solver);
  if (flags.show && settings.format != Format::text)
    throw InputError("--show goes only with the format text");
  samegame::SolveOptions options;
  options.backend = settings.backend;
  options.algorithm = samegame::algorithm_names.parse(flags.solver.algorithm.value_or("auto"));
  options.objective = samegame::objective_names.parse(flags.objective.value_or("score"));
  options.seed = settings.seed;
  options.seconds = std::exchange(settings.time_limit_s,
                                  std::nullopt);  // It is time to use, and no reason to give up.
  if (flags.work) options.work = parse_count(*flags.work, "--work", 1, samegame::max_work);
  const Board board = flags.grid.board();

  catch_interrupts();
  samegame::Solution solution;
  const auto [seconds, setup_seconds] = settings.run("searching", [&](Control control) {
    control.stop_requested = was_interrupted;
    solution = solve(board, options, control);
  });
  release_interrupts();
  if (flags.show) {
    show_game(board, solution.game.moves);
  } else {
    print_solution(solution, settings.format, seconds, setup_seconds);
  }
  if (solution.optimal && !solution.game.moves.empty() && settings.format != Format::json) {
    tell(fmt::format("the search was exhaustive, so this game is optimal: score {}, {} cells left",
                     solution.game.score, solution.game.cells_left));
  }
  return ExitCode::answered;
}

struct ReplayFlags {
  GridFlags grid;
  Word answer;
  Word format;
};

ExitCode verify_samegame(const ReplayFlags& flags) {
  const Format format = parse_format(flags.format);
  const std::string answer_file = answer_path(flags.grid.file, flags.answer);
  const Board board = flags.grid.board();
  const samegame::Answer answer =
      samegame::read_answer(TextFile::read(answer_file, samegame::max_file_bytes));
  const samegame::Replay found = replay(board, answer.moves, answer.score, answer.cells_left);
  if (format != Format::text) {
    const auto if_legal = [&](std::int64_t figure) {
      return found.fault ? bench::Cell() : bench::Cell(figure);
    };
    print({{"legal", "fault", "score", "cells_left"},
           {{!found.fault, bench::cell_of(found.fault), if_legal(found.score),
             if_legal(found.cells_left)}}},
          format);
  } else {
    print((found.fault ? fmt::format("under the {} rules, ", samegame::rules_names[board.rules()])
                       : "") +
          found.fault.value_or(fmt::format("legal and finished, with no proof that it is the best: "
                                           "{} moves, score {}, {} cells left",
                                           answer.moves.size(), found.score, found.cells_left)) +
          '\n');
  }
  return found.fault ? ExitCode::failed : ExitCode::answered;
}

struct RolloutFlags {
  GridFlags grid;
  SolverFlags solver;
  Word count;
};

ExitCode roll_out_samegame(const RolloutFlags& flags) {
  const SolverSettings settings(flags.solver);

  const std::uint64_t count =
      parse_count(flags.count.value_or("10000"), "--count", 1, samegame::max_rollouts);
  const Board board = flags.grid.board();
  samegame::RolloutTotals totals;
  const auto [seconds, setup_seconds] = settings.run("rolling out", [&](const Control& control) {
    totals = rollouts(board, count, settings.seed, settings.backend, control);
  });
  print({{"count", "best_score", "mean_score", "checksum", "seconds", "setup_seconds"},
         {{count, totals.best_score,
           static_cast<double>(totals.score_sum) / static_cast<double>(count),
           fmt::format("{:016x}", totals.checksum), seconds, setup_seconds}}},
        settings.format == Format::csv ? Format::csv : Format::json);
  return ExitCode::answered;
}

struct SizeFlags {
  Word size;
  Word seed;
};

ExitCode generate_samegame(const SizeFlags& flags) {
  const samegame::Size size = samegame::parse_size(flags.size.value_or("15x15x5"));
  print(write_board(random_board(size.height, size.width, size.colours, samegame::Rules::gravity,
                                 parse_seed(flags.seed)),
                    size.colours));
  return ExitCode::answered;
}

void add_samegame_solve(const Command& game) {
  const Command command =
      game.subcommand("solve", "Play a game: a fast one, or the best that a search finds");
  const auto flags = std::make_shared<PlayFlags>();
  flags->grid.add_to(command);
  command.option("--objective", "NAME", flags->objective,
                 "score (default), or clear for the fewest cells left");
  command.option("--work", "MOVES", flags->work,
                 "Search about this many moves, with a repeatable result");
  flags->solver.has_devices = true;
  flags->solver.add_to(command, "auto (default), fast, beam, nmcs, nrpa or rollouts",
                       "Search for this long; Ctrl-C prints the best so far");
  command.flag("--show", flags->show, "Draw the board after each move");
  command.on_run([flags] { return play_samegame(*flags); });
}

void add_samegame_verify(const Command& game) {
  const Command command =
      game.subcommand("verify", "Replay a game and check that it is legal and finished");
  const auto flags = std::make_shared<ReplayFlags>();
  flags->grid.add_to(command);
  command.option("ANSWER", "", flags->answer,
                 "The moves, as text or JSON (default: standard input)");
  add_format_option(command, flags->format);
  command.on_run([flags] { return verify_samegame(*flags); });
}

void add_samegame_rollouts(const Command& game) {
  const Command command = game.subcommand("rollouts", "Play many random games");
  const auto flags = std::make_shared<RolloutFlags>();
  flags->grid.add_to(command);
  command.option("--count", "N", flags->count, "Games to play (default: 10000)");
  flags->solver.format_help = "json (default) or csv";
  flags->solver.has_devices = true;
  flags->solver.add_to(command);
  command.on_run([flags] { return roll_out_samegame(*flags); });
}

void add_samegame_generate(const Command& game) {
  const Command command = game.subcommand("generate", "Print a random board");
  const auto flags = std::make_shared<SizeFlags>();
  command.option("--size", "HxWxC", flags->size, "Rows, columns and colours (default: 15x15x5)");
  command.option("--seed", "N", flags->seed, "The same seed gives the same board (default: 0)");
  command.on_run([flags] { return generate_samegame(*flags); });
}

}  // namespace

void add_samegame(const Command& program) {
  const Command game = program.subcommand("samegame", "Remove groups of coloured cells");
  add_samegame_solve(game);
  add_samegame_verify(game);
  add_samegame_rollouts(game);
  add_samegame_generate(game);
}

}  // namespace puzzlebench::cli
