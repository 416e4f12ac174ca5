#include "bench/games/sliding.hpp"

#include <fmt/format.h>

#include "bench/games/all.hpp"
#include "bench/games/tuning.hpp"
#include "bench/workload/description.hpp"
#include "cpu/common/units.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/tier_choice.hpp"
#include "cpu/sliding/verify.hpp"
#include "cpu/text/grammar.hpp"

namespace puzzlebench::sliding {
namespace {

using namespace bench;  // NOLINT(google-build-using-namespace)

enum class Mover : std::uint8_t { blank, tile };

constexpr Names<Mover, 2> mover_names{"form of moves", {"blank", "tile"}};

class Solve final : public Description<Board, Solution, Answer> {
 public:
  explicit Solve(Request request) : Description(std::move(request)) {
    settings_.backend = backend();
    settings_.algorithm = algorithm_names.parse(variant().algorithm);
    settings_.seconds = options().seconds("time-limit");
    settings_.tables = options().text("tables");
    // Where a case asks for any solution, a contender too need not find the shortest.
    if (!variant().is_built_in())
      settings_.algorithm = options().choice("algorithm", algorithm_names);
    if (options().flag("fast")) {
      if (options().has("algorithm") && settings_.algorithm != Algorithm::fast)
        throw InputError("--fast goes with no other --algorithm");
      settings_.algorithm = Algorithm::fast;
    }
    if (!options().is_for(use::solve)) return;
    settings_.on_finish = [this](std::size_t index, const Solution& solution) {
      if (prints_early()) print_when_due(index, solution);
    };
    settings_.on_search = [this, start = Clock::now()](int bound, std::uint64_t nodes) {
      const double rate = static_cast<double>(nodes) / seconds_since(start);
      if (!prints_early())
        console().show_progress(
            0, fmt::format("bound {}, {} million nodes/s", bound, format_number(rate / 1e6)));
    };
  }

  static Synopsis synopsis() {
    return {
        .help = "Find a shortest solution of each board",
        .verify_help = "Replay solutions, and see if they are the shortest",
        .generate_help = "Print random boards that can be solved",
        .instance = "board",
        .work_unit = "nodes",
        .options =
            Options{
                option::text("FILE", "", "One or more boards (default: standard input)",
                             use::solve | use::verify),
                option::text("size", "RxC", "Every board's rows and columns, where that is unclear",
                             use::reading),
                option::list("pick", "N",
                             "Take only this board, counted from 1; it may be repeated",
                             use::reading),
                SlidingGoal::option(),
                option::choice("moves", mover_names, "Whose direction the letters give",
                               use::solving | use::verify),
                option::text("tables", "NAME",
                             "Use this tier of tables, such as 7-8 (default: what the boards need)",
                             use::solving | use::method),
                option::flag("fast", "Find any solution at once, and not the shortest", use::solve),
                option::flag("show", "Draw each board, the goal included, and give the length",
                             use::solve | use::text_only),
                option::seconds("time-limit", "For each board; then settle for a good solution",
                                use::solving | use::effort),
                option::seconds("time-limit", "For showing that one is the shortest", use::verify,
                                "1"),
                option::text("size", "RxC", "Rows and columns", use::generating, "4x4"),
                option::count("walk", 0, max_walk,
                              "Make N random moves from the goal (default: shuffle)",
                              use::generating),
                option::count("count", 1, UINT32_MAX, "Boards to print", use::generate, 1),
                option::count("count", 1, 1'000'000, "Boards to generate", use::suite, 1)} +
            tuning_options(Pipeline::sliding),
        .algorithms = {"conflicts", "patterns", "fast", "anytime"},
        .inexact_algorithms = {"fast", "anytime"},
        .has_devices = true,
        .generated_by = "size",
        .count_option = "count",
        .pick_option = "pick",
        .takes_batches = true,
        .anytime_algorithm = "anytime"};
  }

  void set_up(const Control& control) override {
    if (settings_.seconds && wants_shortest())
      throw InputError("a case's time-limit is only for anytime; time_limit_s bounds any other");
    tables_.on_building = [report = control.on_progress](std::string_view, double fraction) {
      if (report) report(fraction);
    };
    if (variant().is_built_in()) tier_ = get_tables_for(problems, settings_, tables_, control);
    tables_.on_building = nullptr;
    settings_.may_get_tables = false;
  }

  [[nodiscard]] bool suits_a_gpu() const override {
    return (settings_.algorithm == Algorithm::automatic ||
            settings_.algorithm == Algorithm::patterns) &&
           std::ranges::all_of(problems, detail::has_tables, &Board::shape);
  }

 private:
  std::vector<Board> read(const InputFile& file) override {
    const TextFile text = TextFile::read(file.value_or("-"), max_file_bytes);
    BoardFile found = read_boards(text, given_shape_, is_goal_given_);
    if (size() > 0 && found.goal != files_goal_)
      throw text.error(
          "its goal is not that of the files before it; give each goal a case of its own");
    files_goal_ = found.goal;
    if (found.goal) {
      assume("goal", *found.goal);
      goal_ = SlidingGoal(options());
      settings_.goal = goal_.settings.goal;
      settings_.goal_board = goal_.settings.goal_board;
    }
    return std::move(found.boards);
  }

  /// A goal's file may be gone when the process starts, and could be standard input.
  void restate(Arguments::Values& flags, std::size_t /*first*/,
               bool /*is_as_given*/) const override {
    if (settings_.goal_board) flags["goal"] = {write_inline(*settings_.goal_board)};
  }

  /// The letters that stand for the blank's moves, and equally the reverse.
  [[nodiscard]] Moves lettered(const Moves& moves) const {
    return mover_ == Mover::tile ? turned(moves) : moves;
  }

  Board generate(std::uint64_t index) override {
    return random_board(settings_.goal_for(goal_.shape.value_or(Shape{})),
                        options().optional_count("walk"), seed(), index);
  }

  [[nodiscard]] bool has_usual_goal() const {
    return !settings_.goal_board && settings_.goal == Goal::blank_last;
  }

  /// A case's process gets the goal as a flag.
  void write(std::size_t index, std::size_t /*place*/, const Console::Write& print) const override {
    if (!has_usual_goal() && options().is_for(use::generate))
      print(fmt::format("# goal: {}\n", settings_.goal_board ? write_inline(*settings_.goal_board)
                                                             : goal_names[settings_.goal]));
    print(write_board(problems[index]));
  }

  [[nodiscard]] Record problem_record(const Board& board) const override {
    const auto rows_of = [](const Board& one) {
      const Shape shape = one.shape();
      Record lines;
      for (int row = 0; row < shape.rows; ++row)
        lines.push_back(std::span(one.tiles()).subspan(row * shape.cols, shape.cols));
      return lines;
    };
    Record record{{"length", board.shape().rows}, {"board", rows_of(board)}};
    if (!has_usual_goal()) record["goal"] = rows_of(settings_.goal_for(board.shape()));
    return record;
  }

  [[nodiscard]] std::vector<Solution> solve_all(const Control& control) const override {
    return sliding::solve(problems, settings_, tables_, control);
  }

  [[nodiscard]] Record record(const Board& /*board*/, const Solution& solution) const override {
    const auto& moves = solution.moves;
    return {{"solvable", moves.has_value()},
            {"length", moves ? Record(moves->size()) : Record()},
            {"optimal", solution.is_optimal()},
            {"lower_bound", moves ? Record(solution.lower_bound) : Record()},
            {"nodes", solution.nodes},
            {"moves", moves ? Record(lettered(*moves)) : Record()},
            {"algorithm", algorithm_names[solution.algorithm]},
            {"seconds", solution.seconds},
            {"setup_seconds", solution.table_seconds}};
  }

  void print_text(std::size_t index, const Solution& solution) const override {
    print_separator(index);
    if (options().flag("show")) {
      draw_solution(problems[index], solution.moves, lettered(solution.moves.value_or("")),
                    console().print);
    } else {
      write_answer(problems[index], solution.moves, console().print);
    }
  }

  [[nodiscard]] bool remark_on(std::size_t index, const Solution& solution) const override {
    const std::string name = size() > 1 ? fmt::format("board {}", index + 1) : "the board";
    std::vector<std::string> flags;
    for (const Goal other : {Goal::blank_last, Goal::blank_first, Goal::spiral}) {
      if (!solution.moves && is_solvable(problems[index], other))
        flags.push_back("--goal " + goal_names[other]);
    }
    if (!flags.empty())
      console().warn(fmt::format("{} could be solved with {}", name, join(flags, " or ")));
    if (solution.moves && !solution.is_optimal() &&
        (format() == Format::text || wants_shortest())) {
      console().warn(
          fmt::format("{}: optimal: false; this solution has {} moves, and none has fewer than {}",
                      name, solution.moves->size(), solution.lower_bound));
    }
    return solution.is_optimal() || !wants_shortest();
  }

  void tally(Outcome& outcome, const Board& /*board*/, const Solution& solution) const override {
    outcome.work += solution.nodes;
    outcome.tables = tier_;
    outcome.algorithm = algorithm_names[solution.algorithm];
  }

  [[nodiscard]] std::optional<double> seconds_in(const Solution& solution) const override {
    return solution.seconds;
  }

  [[nodiscard]] Answer claim_of(const Board& /*board*/, const Solution& solution) const override {
    return {solution.moves.has_value(), solution.moves.value_or(""), {}, {}, {}};
  }

  [[nodiscard]] std::vector<Answer> read_claims(const TextFile& file,
                                                std::span<const Board> asked) const override {
    std::vector<Answer> answers = read_answers(file, {asked.begin(), asked.end()});
    for (Answer& answer : answers) answer.moves = lettered(answer.moves);
    return answers;
  }

  [[nodiscard]] std::optional<std::string> fault_of(const Board& board,
                                                    const Answer& answer) const {
    const Board goal = settings_.goal_for(board.shape());
    const auto fault = fault_in(board, goal, answer);
    if (!fault) return std::nullopt;
    Answer reversed = answer;
    reversed.moves = turned(answer.moves);
    if (fault_in(board, goal, reversed))
      return mover_ == Mover::tile && !answer.moves.empty() ? "as moves of the blank, " + *fault
                                                            : fault;
    return fmt::format("{}; the solution is legal with --moves {}", *fault,
                       mover_names[mover_ == Mover::tile ? Mover::blank : Mover::tile]);
  }

  [[nodiscard]] bool needs_proof(const Answer& answer) const override {
    return wants_shortest() ? !expected : answer.claims_optimal || answer.lower_bound;
  }

  /// The judges solve nothing themselves.
  [[nodiscard]] bool go_side_by_side(const Control& /*control*/) const override { return true; }

  void prove_together(const std::vector<Answer>& answers, const Control& limits) const override {
    std::vector<Board> boards;
    std::vector<const Board*> asked;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (!answers[i].solvable || !may_prove(answers[i]) || is_solved_once(problems[i]) ||
          fault_of(problems[i], answers[i]))
        continue;
      boards.push_back(problems[i]);
      asked.push_back(&problems[i]);
    }
    // Where any solution will do, a claim to be the shortest gets as long as `verify` gives it.
    SolveOptions proving = goal_.settings;
    proving.backend = Backend::cpu;
    proving.seconds = wants_shortest() ? settings_.seconds : 1;
    proving.on_finish = [&](std::size_t i, const Solution& solution) {
      std::ignore = solved_once(*asked[i], [&] { return solution; });
    };
    try {
      std::ignore = sliding::solve(boards, proving, tables_, limits);
    } catch (const LimitError&) {
      if (!options().is_for(use::suite)) throw;
    }
  }

  Judgement judge(const Board& board, const Answer& answer, const Control* limits) const override {
    const auto length = static_cast<std::int64_t>(length_of(answer));
    Judgement found{{answer.solvable ? length : -1}, /*is_replayed=*/true};
    if (const auto fault = fault_of(board, answer)) return found.wrong(*fault);
    if (!answer.solvable) return found.right("right: the board cannot be solved");
    if (answer.lower_bound > length) return found.wrong("its lower bound is above its own length");
    if (limits == nullptr) return found;
    const Solution& own = solved_once(
        board, []() -> Solution { throw TimeLimitError("the time ended before the proof"); });
    found.solved_by = Backend::cpu;
    if (length == own.lower_bound)
      return found.right(fmt::format("legal and shortest: {} moves", length), true);
    if (!own.moves || std::ssize(*own.moves) >= length)
      return found.right(fmt::format(
          "legal, with no proof that it is the shortest: {} moves, and none has fewer than {}",
          length, own.lower_bound));
    const std::string lengths =
        fmt::format("{} moves, where {} will do", length, own.moves->size());
    return answer.claims_optimal || answer.lower_bound > std::ssize(*own.moves)
               ? found.wrong("legal, but not the shortest as it claims: " + lengths, false)
               : found.right("legal, but not the shortest: " + lengths, false);
  }

  void expect(const Case& spec) override {
    Description::expect(spec);
    for (const Board& board : problems) {
      if (settings_.tables) std::ignore = tier_named(*settings_.tables, board.shape());
    }
    if (!wants_shortest()) expected.reset();
  }

  [[nodiscard]] Outcome outcome_of(const std::vector<Answer>& /*answers*/,
                                   const std::vector<Judgement>& judgements) const override {
    Outcome outcome = outcome_of_figures(judgements);
    if (wants_shortest()) return outcome;
    outcome.digest.clear();
    double moves = 0;
    for (const Judgement& judgement : judgements)
      moves += static_cast<double>(std::max<std::int64_t>(judgement.figures[0], 0));
    outcome.score = -moves;
    outcome.uses_its_time = settings_.algorithm == Algorithm::anytime && settings_.seconds;
    return outcome;
  }

  [[nodiscard]] bool wants_shortest() const {
    return settings_.algorithm != Algorithm::fast && settings_.algorithm != Algorithm::anytime;
  }

  SlidingGoal goal_{options()};
  std::optional<Shape> given_shape_ = goal_.shape;
  bool is_goal_given_ = options().has("goal");
  std::optional<std::string> files_goal_;
  SolveOptions settings_ = goal_.settings;
  Mover mover_ = options().choice("moves", mover_names);
  mutable Tables tables_ = cached_tables(console());  ///< In a case, only `set_up` adds to them.
  std::string tier_;
};

}  // namespace
}  // namespace puzzlebench::sliding

namespace puzzlebench::bench {

SlidingGoal::SlidingGoal(const Arguments& options) {
  using sliding::goal_names;
  const std::string goal = options.text("goal").value_or("");
  const auto size = options.text("size");
  if (size) shape = sliding::parse_shape(*size);
  std::error_code ignored;
  const bool is_named = std::ranges::count(goal_names.words, to_lower(trim(goal))) > 0;
  const bool is_file = !is_named && std::filesystem::exists(goal, ignored);
  const bool is_inline = goal.find_first_of("0123456789") != std::string::npos &&
                         (goal.find_first_of(" ,") != std::string::npos ||
                          goal.find_first_not_of("0123456789_xX/-") == std::string::npos);
  if (is_named) {
    settings.goal = goal_names.parse(goal);
  } else if (is_file || is_inline) {
    const TextFile text =
        is_file ? TextFile::read(goal, sliding::max_file_bytes) : TextFile("the goal", goal);
    settings.goal_board = only_one(
        read_boards(text, options.has("size") ? shape : std::nullopt, /*has_a_goal=*/true).boards);
    shape = settings.goal_board->shape();
  } else {
    throw InputError(fmt::format("unknown goal {}; choose from {}, or give a board or its file",
                                 quote(goal),
                                 join({goal_names.words.begin(), goal_names.words.end()})));
  }
}

Option SlidingGoal::option(unsigned uses) {
  return option::text("goal", "GOAL", "blank-last, blank-first, spiral, or a board or its file",
                      uses | use::names_file, "blank-last");
}

sliding::Tables cached_tables(const Console& console) {
  sliding::Tables tables(sliding::TableCache::usual());
  tables.on_building = [&console](std::string_view name, double fraction) {
    console.show_progress(fraction, fmt::format("building the {} tables", name));
  };
  tables.on_warning = console.warn;
  return tables;
}

Workload sliding_solve() { return describe<sliding::Solve>("sliding"); }

}  // namespace puzzlebench::bench
