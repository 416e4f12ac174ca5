#include <memory>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/brainvita.hpp"
#include "cli/brainvita_flags.hpp"
#include "cli/solver_flags.hpp"
#include "cpu/brainvita/answers.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

struct SolutionFlags {
  BoardFlags board;
  SolverFlags solver;
  Word store;
  Word only;
  Word from;
  Word count;
  Word sample;

  void add_to(const Command& command) {
    board.add_to(command);
    board.add_holes_to(command);
    command.option("--store", "DIR", store, "Take the winning positions from a finished store");
  }
  [[nodiscard]] brainvita::SolutionOptions options(const SolverSettings& settings) const {
    return {settings.backend, brainvita::algorithm_names.parse(solver.algorithm.value_or("auto")),
            store};
  }
};

ExitCode count_brainvita(const SolutionFlags& flags) {
  const SolverSettings settings(flags.solver);
  if (to_lower(flags.only.value_or("solutions")) != "solutions")
    throw InputError("--only takes solutions, and nothing else");
  const brainvita::Puzzle puzzle = flags.board.puzzle_beside(flags.store);
  brainvita::Totals totals;
  const Timing timing = settings.run("counting", [&](const Control& control) {
    totals = count(puzzle, !flags.only, flags.options(settings), control);
  });
  print({{"solutions", "games", "fewest_pegs", "seconds", "setup_seconds"},
         {{totals.solutions, bench::cell_of(totals.games), std::int64_t{totals.fewest_pegs},
           timing.seconds, timing.setup_seconds}}},
        settings.format == Format::csv ? Format::csv : Format::json);
  return ExitCode::answered;
}

/// Prints a solution a line, in large pieces.
class SolutionPrinter {
 public:
  SolutionPrinter(const brainvita::Board& board, Format format)
      : board_(board), format_(format), words_(brainvita::max_cells * brainvita::max_cells) {
    for (const brainvita::Jump& jump : board.jumps())
      words_for(jump) = fmt::format("{} ", fmt::join(coordinates_of(board, jump), " "));
  }

  void add(std::span<const brainvita::Jump> jumps, const Control& control) {
    constexpr std::size_t piece_bytes = 65536;
    if (format_ == Format::json) {
      text_ += '{' + json_members_of(board_, {true, 1, {jumps.begin(), jumps.end()}}) + '}';
    } else if (!jumps.empty()) {
      for (const brainvita::Jump& jump : jumps) text_ += words_for(jump);
      text_.pop_back();
    }
    text_ += '\n';
    if (text_.size() < piece_bytes) return;
    flush();
    control.check_time();
  }

  void flush() {
    print(text_);
    text_.clear();
  }

 private:
  std::string& words_for(const brainvita::Jump& jump) {
    return words_[(jump.from * brainvita::max_cells) + jump.to];
  }

  const brainvita::Board& board_;
  Format format_;
  std::vector<std::string> words_;
  std::string text_;
};

ExitCode list_solutions(const SolutionFlags& flags) {
  const SolverSettings settings(flags.solver);
  const Format format = parse_text_or_json(flags.solver.format);
  if (flags.sample && (flags.from || flags.count))
    throw InputError("--sample goes with neither --from nor --count");
  const std::uint64_t count =
      flags.sample ? parse_count(*flags.sample, "--sample", 0, UINT64_MAX)
                   : parse_count(flags.count.value_or("10"), "--count", 0, UINT64_MAX);
  const std::string first = flags.from.value_or("0");
  if (!is_digits(first))
    throw InputError("--from must be a whole number from 0, and not " + quote(first));
  const brainvita::Puzzle puzzle = flags.board.puzzle_beside(flags.store);
  settings.run("counting", [&](Control control) {
    const brainvita::Solutions solutions(puzzle, flags.options(settings), control);
    control.report(1);
    SolutionPrinter printer(puzzle.board, format);
    const auto visit = [&](std::span<const brainvita::Jump> jumps) { printer.add(jumps, control); };
    if (flags.sample) solutions.sample(count, settings.seed, visit);
    const bool ran_out =
        flags.sample ? solutions.size() == "0" : solutions.list(first, count, visit) < count;
    printer.flush();
    if (ran_out || (!flags.sample && !flags.count))
      tell(solutions.size() == "0"
               ? "there is no solution"
               : fmt::format("the solutions are {} in all, numbered from 0", solutions.size()));
  });
  return ExitCode::answered;
}

ExitCode give_hints(const SolutionFlags& flags) {
  const SolverSettings settings(flags.solver);
  const brainvita::Puzzle puzzle = flags.board.puzzle_beside(flags.store);
  std::vector<brainvita::Hint> hints;
  const Timing timing = settings.run("counting", [&](const Control& control) {
    hints = brainvita::Solutions(puzzle, flags.options(settings), control).hints();
  });
  bench::Records records{{"from_row", "from_col", "to_row", "to_col", "solutions"}, {}};
  std::string text;
  std::vector<std::string> objects;
  for (const auto& [jump, solutions] : hints) {
    const brainvita::Coordinates at = coordinates_of(puzzle.board, jump);
    records.rows.push_back({at[0], at[1], at[2], at[3], solutions});
    text += fmt::format("{} {}\n", fmt::join(at, " "), solutions);
    objects.push_back(
        fmt::format(R"({{"jump":[{}],"solutions":"{}"}})", fmt::join(at, ","), solutions));
  }
  if (settings.format == Format::json)
    text = fmt::format("{{\"hints\":[{}],\"seconds\":{},\"setup_seconds\":{}}}\n",
                       join(objects, ","), timing.seconds, timing.setup_seconds);
  print(settings.format == Format::csv ? to_csv(records) : text);
  if (hints.empty()) tell("there is no legal jump");
  return ExitCode::answered;
}

}  // namespace

void add_brainvita_solutions(const Command& game) {
  const auto flags = std::make_shared<SolutionFlags>();
  const std::string algorithms = "auto (default), frontier or dense";

  const Command count = game.subcommand("count", "Count the solutions and the games, exactly");
  flags->add_to(count);
  count.option("--only", "solutions", flags->only, "Skip the games, which take far longer");
  flags->solver.format_help = "json (default) or csv";
  flags->solver.add_to(count, algorithms);
  count.on_run([flags] { return count_brainvita(*flags); });

  const Command solutions =
      game.subcommand("solutions", "List or sample the solutions, one a line");
  flags->add_to(solutions);
  solutions.option("--from", "K", flags->from, "Begin with the solution numbered K (default: 0)");
  solutions.option("--count", "N", flags->count, "Print up to N (default: 10)");
  solutions.option("--sample", "N", flags->sample, "Print N drawn uniformly, by --seed");
  flags->solver.format_help = "text (default) or json";
  flags->solver.add_to(solutions, algorithms);
  solutions.on_run([flags] { return list_solutions(*flags); });

  const Command hint =
      game.subcommand("hint", "Show each legal jump, and the solutions that it leaves");
  flags->add_to(hint);
  flags->solver.format_help = usual_format_help;
  flags->solver.add_to(hint, algorithms);
  hint.on_run([flags] { return give_hints(*flags); });
}

}  // namespace puzzlebench::cli
