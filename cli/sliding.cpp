#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/sliding_tables.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/units.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/verify.hpp"

namespace puzzlebench::cli {
namespace {

struct TileFlags {
  Word file;
  Word size;
  Word goal_name;

  void add_goal_to(const Command& command) {
    command.option("--goal", "NAME", goal_name, "blank-last (default) or blank-first");
  }
  void add_to(const Command& command) {
    command.option("FILE", "", file, "One or more boards (default: standard input)");
    command.option("--size", "RxC", size, "Every board's rows and columns, where that is unclear");
    add_goal_to(command);
  }

  [[nodiscard]] sliding::Goal goal() const {
    return sliding::goal_names.parse(goal_name.value_or("blank-last"));
  }
  [[nodiscard]] std::vector<sliding::Board> boards() const {
    const auto shape = size ? std::optional(sliding::parse_shape(*size)) : std::nullopt;
    return read_boards(TextFile::read(file.value_or("-"), sliding::max_file_bytes), shape, tell);
  }
};

struct SlideFlags {
  TileFlags tiles;
  SolverFlags solver;
  bool fast = false;
};

bench::Records record_of(const sliding::Solution& solution, double setup_seconds) {
  const auto if_solvable = [&](auto value) {
    return solution.moves ? bench::Cell(value) : bench::Cell();
  };
  const sliding::Moves moves = solution.moves.value_or("");
  return {{"solvable", "length", "optimal", "lower_bound", "nodes", "moves", "algorithm", "seconds",
           "setup_seconds"},
          {{solution.moves.has_value(), if_solvable(std::uint64_t{moves.size()}),
            solution.is_optimal(), if_solvable(std::int64_t{solution.lower_bound}), solution.nodes,
            if_solvable(moves), sliding::algorithm_names[solution.algorithm], solution.seconds,
            setup_seconds + solution.table_seconds}}};
}

/// Prints a batch's answers as they come.
class AnswerPrinter {
 public:
  AnswerPrinter(const std::vector<sliding::Board>& boards, const sliding::SolveOptions& options,
                Format format, double reading_seconds)
      : boards_(boards),
        options_(options),
        format_(format),
        setup_seconds_(reading_seconds / static_cast<double>(boards.size())) {}

  void operator()(std::size_t i, const sliding::Solution& solution) const {
    if (format_ == Format::text) {
      if (i > 0) print(std::string(sliding::answer_separator) + '\n');
      write_answer(boards_[i], solution.moves, [](std::string_view text) { print(text); });
    } else if (format_ == Format::json) {
      print(record_of(solution, setup_seconds_), format_);
    } else {
      const std::string table = to_csv(record_of(solution, setup_seconds_));
      print(i == 0 ? table : table.substr(table.find('\n') + 1));
    }
    remark_on(i, solution);
  }

 private:
  void remark_on(std::size_t i, const sliding::Solution& solution) const {
    const std::string name = boards_.size() > 1 ? fmt::format("board {}", i + 1) : "the board";
    const sliding::Goal other = options_.goal == sliding::Goal::blank_last
                                    ? sliding::Goal::blank_first
                                    : sliding::Goal::blank_last;
    if (!solution.moves && is_solvable(boards_[i], other))
      tell(fmt::format("{} could be solved with --goal {}", name, sliding::goal_names[other]));
    if (solution.moves && !solution.is_optimal() &&
        (format_ == Format::text || options_.algorithm != sliding::Algorithm::fast)) {
      tell(fmt::format("{}: optimal: false; this solution has {} moves, and none has fewer than {}",
                       name, solution.moves->size(), solution.lower_bound));
    }
  }

  const std::vector<sliding::Board>& boards_;
  const sliding::SolveOptions& options_;
  Format format_;
  double setup_seconds_;
};

ExitCode solve_sliding(const SlideFlags& flags) {
  const auto start = Clock::now();
  SolverSettings settings(flags.solver);
  sliding::SolveOptions options{flags.tiles.goal(), settings.backend,
                                sliding::algorithm_names.parse(
                                    flags.solver.algorithm.value_or(flags.fast ? "fast" : "auto"))};
  if (flags.fast && options.algorithm != sliding::Algorithm::fast)
    throw InputError("--fast goes with no other --algorithm");
  options.seconds = std::exchange(settings.time_limit_s, std::nullopt);  // It is for each board.
  const std::vector<sliding::Board> boards = flags.tiles.boards();

  ProgressBar bar;
  sliding::Tables tables = cached_tables(bar);
  const AnswerPrinter printer(boards, options, settings.format, seconds_since(start));
  double share_done = 0;
  options.on_solution = [&](std::size_t i, const sliding::Solution& solution) {
    bar.erase();
    printer(i, solution);
    share_done = static_cast<double>(i + 1) / static_cast<double>(boards.size());
  };
  std::uint64_t nodes_shown = 0;
  auto last_shown = start;
  options.on_search = [&](int bound, std::uint64_t nodes) {
    if (!bar.is_due()) return;
    const double rate = static_cast<double>(nodes - std::exchange(nodes_shown, nodes)) /
                        seconds_since(std::exchange(last_shown, Clock::now()));
    bar.show(share_done,
             fmt::format("bound {}, {} million nodes/s", bound, format_number(rate / 1e6)));
  };
  std::vector<sliding::Solution> solutions;
  settings.run(
      "", [&](const Control& control) { solutions = solve(boards, options, tables, control); });
  const bool is_as_asked = options.algorithm == sliding::Algorithm::fast ||
                           std::ranges::all_of(solutions, &sliding::Solution::is_optimal);
  return is_as_asked ? ExitCode::answered : ExitCode::limited;
}

struct CheckSlidesFlags {
  TileFlags tiles;
  VerifyFlags verify;
  Word time_limit;
};

/// `own` is the solver's solution, which is of use only if the answer is legal.
Verdict verdict_on(const sliding::Answer& answer, const sliding::Solution& own) {
  if (!answer.solvable) return {true, std::nullopt, "right: the board cannot be solved"};
  const std::size_t length = length_of(answer);
  if (std::cmp_equal(length, own.lower_bound))
    return {true, true, fmt::format("legal and shortest: {} moves", length)};
  if (own.moves && own.moves->size() < length) {
    const bool claims_too_much =
        answer.claims_optimal || answer.lower_bound > std::ssize(*own.moves);
    return {!claims_too_much, false,
            fmt::format("legal, but not the shortest{}: {} moves, where {} will do",
                        claims_too_much ? " as it claims" : "", length, own.moves->size())};
  }
  return {true, std::nullopt,
          fmt::format(
              "legal, with no proof that it is the shortest: {} moves, and none has fewer than {}",
              length, own.lower_bound)};
}

ExitCode verify_sliding(const CheckSlidesFlags& flags) {
  Verdicts verdicts(flags.verify, flags.tiles.file);
  sliding::SolveOptions options{flags.tiles.goal()};
  options.seconds = parse_seconds(flags.time_limit.value_or("1"), "--time-limit");
  const std::vector<sliding::Board> boards = flags.tiles.boards();
  const auto answers = read_answers(verdicts.read_answers(sliding::max_file_bytes), boards);
  ProgressBar bar;
  sliding::Tables tables = cached_tables(bar);
  Control control;
  control.memory_limit = available_memory();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const std::optional<std::string> fault = fault_in(boards[i], options.goal, answers[i]);
    verdicts.add(fault
                     ? wrong(*fault)
                     : verdict_on(answers[i], solve({&boards[i], 1}, options, tables, control)[0]));
  }
  bar.erase();
  return verdicts.print("board");
}

struct ShuffleFlags {
  TileFlags tiles;
  Word walk;
  Word count;
  Word seed;
  Word format;
};

std::string board_as_json(const sliding::Board& board) {
  const auto [rows, cols] = board.shape();
  std::vector<std::string> lines(rows);
  for (int row = 0; row < rows; ++row)
    lines[row] =
        fmt::format("[{}]", fmt::join(std::span(board.tiles()).subspan(row * cols, cols), ","));
  return fmt::format("{{\"length\":{},\"board\":[{}]}}\n", rows, join(lines, ","));
}

ExitCode generate_sliding(const ShuffleFlags& flags) {
  const Format format = parse_text_or_json(flags.format);
  const sliding::Shape shape = sliding::parse_shape(flags.tiles.size.value_or("4x4"));
  const auto walk = flags.walk
                        ? std::optional(parse_count(*flags.walk, "--walk", 0, sliding::max_walk))
                        : std::nullopt;
  for (std::uint64_t i = 0,
                     count = parse_count(flags.count.value_or("1"), "--count", 1, UINT32_MAX);
       i < count; ++i) {
    const sliding::Board board =
        random_board(shape, flags.tiles.goal(), walk, parse_seed(flags.seed), i);
    print(format == Format::json ? board_as_json(board) : write_board(board));
  }
  return ExitCode::answered;
}

void add_sliding_solve(const Command& game) {
  const Command command = game.subcommand("solve", "Find a shortest solution of each board");
  const auto flags = std::make_shared<SlideFlags>();
  flags->tiles.add_to(command);
  command.flag("--fast", flags->fast, "Find any solution at once, and not the shortest");
  flags->solver.add_to(command, "auto (default), conflicts, patterns or fast",
                       "For each board; then settle for any solution");
  command.on_run([flags] { return solve_sliding(*flags); });
}

void add_sliding_verify(const Command& game) {
  const Command command =
      game.subcommand("verify", "Replay solutions, and see if they are the shortest");
  const auto flags = std::make_shared<CheckSlidesFlags>();
  flags->tiles.add_to(command);
  flags->verify.add_to(command);
  command.option("--time-limit", "SECONDS", flags->time_limit,
                 "For showing that one is the shortest (default: 1)");
  command.on_run([flags] { return verify_sliding(*flags); });
}

void add_sliding_generate(const Command& game) {
  const Command command = game.subcommand("generate", "Print random boards that can be solved");
  const auto flags = std::make_shared<ShuffleFlags>();
  command.option("--size", "RxC", flags->tiles.size, "Rows and columns (default: 4x4)");
  flags->tiles.add_goal_to(command);
  command.option("--walk", "N", flags->walk,
                 "Make N random moves from the goal (default: shuffle)");
  command.option("--count", "N", flags->count, "Boards to print (default: 1)");
  command.option("--seed", "N", flags->seed, "The same seed gives the same boards (default: 0)");
  command.option("--format", "NAME", flags->format, "text (default) or json");
  command.on_run([flags] { return generate_sliding(*flags); });
}

}  // namespace

void add_sliding(const Command& program) {
  const Command game = program.subcommand("sliding", "The 8-puzzle, the 15-puzzle and their kin");
  add_sliding_solve(game);
  add_sliding_verify(game);
  add_sliding_generate(game);
  add_sliding_tables(game);
}

}  // namespace puzzlebench::cli
