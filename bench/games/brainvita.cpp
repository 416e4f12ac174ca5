#include <fmt/format.h>

#include "bench/digest.hpp"
#include "bench/games/all.hpp"
#include "bench/games/brainvita_puzzle.hpp"
#include "bench/games/game.hpp"
#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/generate.hpp"
#include "cpu/brainvita/verify.hpp"
#include "cpu/common/units.hpp"
#include "cpu/common/words.hpp"

namespace puzzlebench::brainvita {
namespace {

using namespace bench;  // NOLINT(google-build-using-namespace)

/// What the three workloads do with their puzzles.
template <class Result, class Claim = Result>
class OnPuzzle : public Description<Puzzle, Result, Claim> {
 public:
  using Description<Puzzle, Result, Claim>::Description;

 protected:
  static Synopsis synopsis_of(const char* name, const char* help, const Options& own) {
    return {.name = name,
            .help = help,
            .instance = "game",
            .options = puzzle_options() + own,
            .algorithms = {"frontier", "dense"},
            .size_option = "cells"};
  }

  std::vector<Puzzle> read(const InputFile& file) override {
    return read_puzzles(this->options(), file, this->console());
  }

  void expect(const Case& spec) override {
    const std::string text = join(spec.expected, " ");
    for (const std::string_view word : split_words(text)) expected_words_.emplace_back(word);
    if (expected_words_.size() % this->size() != 0)
      throw InputError(fmt::format("expected must have as many figures for each of the {} boards",
                                   this->size()));
  }

  /// Joins the puzzles' answers. A case may expect as many of each one's first figures as it likes.
  [[nodiscard]] Outcome outcome_of_first(const std::vector<std::string>& answers) const {
    const auto each = std::ssize(expected_words_) / std::ssize(answers);
    std::vector<Instance> instances;
    std::vector<std::string> wanted;
    for (const std::string& answer : answers) {
      const auto first = expected_words_.begin() + (each * std::ssize(instances));
      const std::string own = join({first, first + each}, " ");
      wanted.push_back(answer.starts_with(own + ' ') ? answer : own);
      instances.push_back({answer, own});
    }
    Outcome outcome =
        outcome_of_answer(join(answers), each > 0 ? std::optional(join(wanted)) : std::nullopt);
    outcome.instances = std::move(instances);
    return outcome;
  }

  Algorithm algorithm = algorithm_names.parse(this->variant().algorithm);

 private:
  void write(std::size_t index, std::size_t place, const Console::Write& print) const override {
    if (place > 0) print(std::string(batch_separator) + '\n');
    print(draw(this->problems[index].board, this->problems[index].start));
  }

  std::vector<std::string> expected_words_;
};

class Enumerate final : public OnPuzzle<Enumeration, Table> {
 public:
  using OnPuzzle::OnPuzzle;

  static Synopsis synopsis() {
    Synopsis own = synopsis_of(
        "enumerate", "Count the reachable positions, level by level",
        {option::count("max-blanks", 0, max_cells, "Stop at the level with N blanks", use::solving),
         option::text("store", "DIR", "Keep the levels here; the same command resumes",
                      use::solve)});
    own.work_unit = "positions";
    own.size_option = "max-blanks";
    own.has_devices = true;
    own.answers_are_tables = true;
    return own;
  }

  [[nodiscard]] bool suits_a_gpu() const override { return true; }

 private:
  std::vector<Puzzle> read(const InputFile& file) override {
    std::vector<Puzzle> puzzles = OnPuzzle::read(file);
    if (settings_.store && puzzles.size() > 1)
      throw InputError(
          fmt::format("a store holds one board, and the input has {}", puzzles.size()));
    return puzzles;
  }

  [[nodiscard]] std::vector<Enumeration> solve_all(const Control& control) const override {
    return each([&](const Puzzle& puzzle) { return enumerate(puzzle, settings_, control); });
  }

  [[nodiscard]] Record record(const Puzzle& /*puzzle*/, const Enumeration& found) const override {
    Record levels = Record::array();
    std::ranges::transform(found.table, std::back_inserter(levels), level_record);
    return {{"unique", unique_positions(found.table)},
            {"levels", levels},
            {"algorithm", algorithm_names[found.algorithm]}};
  }

  [[nodiscard]] std::string csv(const Puzzle& /*puzzle*/, const Enumeration& found,
                                const Record& /*answer*/) const override {
    return to_csv(found.table);
  }

  void print_text(std::size_t index, const Enumeration& found) const override {
    print_separator(index);
    console().print(to_csv(found.table));
  }

  [[nodiscard]] bool remark_on(std::size_t index, const Enumeration& /*found*/) const override {
    if (const int blanks = problems[index].blanks_at_start();
        settings_.max_blanks.value_or(blanks) < blanks)
      console().warn(fmt::format("no level has so few blanks; the start has {}", blanks));
    return true;
  }

  void tally(Outcome& outcome, const Puzzle& /*puzzle*/, const Enumeration& found) const override {
    outcome.work += unique_positions(found.table);
    outcome.algorithm = algorithm_names[found.algorithm];
  }

  [[nodiscard]] Table claim_of(const Puzzle& /*puzzle*/, const Enumeration& found) const override {
    return found.table;
  }

  [[nodiscard]] std::vector<Table> read_claims(const TextFile& file,
                                               std::span<const Puzzle> asked) const override {
    return claims_in_parts(file, asked,
                           [](const TextFile& part, const Puzzle&) { return read_table(part); });
  }

  Judgement judge(const Puzzle& puzzle, const Table& table, const Control* limits) const override {
    if (limits == nullptr) return {};
    const Judgement found{.solved_by = Backend::cpu};
    Table own = solved_once(puzzle, [&] { return enumerate(puzzle, settings_, *limits); }).table;
    if (std::ranges::all_of(table, [](const Level& level) { return level.total == 0; })) {
      for (Level& level : own) level.total = 0;  // The table leaves that column out.
    }
    const auto fault = first_difference(table, own);
    return fault ? found.wrong(*fault) : found;
  }

  /// `expected` is a CSV file of the table, the answer, or a list of each level's `unique`. For a
  /// batch it lists the answers.
  void expect(const Case& spec) override {
    if (size() > 1) {
      OnPuzzle::expect(spec);
    } else if (spec.expects_a_file()) {
      Table& table = expected_table_.emplace(
          read_table(TextFile::read(spec.expected_file(), max_table_bytes)));
      std::erase_if(table, [&](const Level& level) {
        return level.blanks > settings_.max_blanks.value_or(level.blanks);
      });
    } else if (spec.expected.size() == 1) {
      expected_answer_ = std::to_string(parse_count(spec.expected[0], "expected", 0, UINT64_MAX));
    } else if (!spec.expected.empty()) {
      Table& table = expected_table_.emplace();
      for (const std::string& unique : spec.expected)
        table.push_back({problems[0].blanks_at_start() + static_cast<int>(table.size()),
                         0,
                         parse_count(unique, "expected", 0, UINT64_MAX),
                         {}});
    }
  }

  /// The answer is the unique positions with `max-blanks` blanks if that is given, and otherwise
  /// all.
  [[nodiscard]] Outcome outcome_of(const std::vector<Table>& tables,
                                   const std::vector<Judgement>& /*judgements*/) const override {
    std::vector<std::string> answers;
    std::string text;
    for (const Table& table : tables) {
      const std::uint64_t last =
          !table.empty() && table.back().blanks == settings_.max_blanks ? table.back().unique : 0;
      answers.push_back(std::to_string(settings_.max_blanks ? last : unique_positions(table)));
      text += to_csv(table);
    }
    Outcome outcome =
        size() > 1 ? outcome_of_first(answers) : outcome_of_answer(answers[0], expected_answer_);
    outcome.digest = digest_of(text);
    if (!expected_table_) return outcome;
    outcome.verified_by = VerifiedBy::expected;
    outcome.fault = first_difference(tables[0], *expected_table_);
    return outcome;
  }

  EnumerateOptions settings_ = enumerate_options(options(), variant());
  std::optional<Table> expected_table_;
  std::optional<std::string> expected_answer_;
};

class CountSolutions final : public OnPuzzle<Totals> {
 public:
  using OnPuzzle::OnPuzzle;

  static Synopsis synopsis() {
    return synopsis_of(
        "count", "Count the solutions and the games, exactly",
        {option::text("only", "solutions", "Skip the games, which take far longer", use::solving),
         finished_store_option()});
  }

 private:
  std::vector<Puzzle> read(const InputFile& file) override {
    if (to_lower(options().text("only").value_or("solutions")) != "solutions")
      throw InputError("the option only takes solutions, and nothing else");
    return read_puzzles(options(), file, console(), options().text("store"));
  }

  [[nodiscard]] std::vector<Totals> solve_all(const Control& control) const override {
    return each(
        [&](const Puzzle& puzzle) { return count(puzzle, with_games_, settings_, control); });
  }

  [[nodiscard]] Record record(const Puzzle& /*puzzle*/, const Totals& totals) const override {
    return {{"solutions", totals.solutions},
            {"games", or_null(totals.games)},
            {"fewest_pegs", totals.fewest_pegs}};
  }

  void tally(Outcome& outcome, const Puzzle& /*puzzle*/, const Totals& totals) const override {
    ++outcome.work;
    outcome.algorithm = algorithm_names[totals.algorithm];
  }

  [[nodiscard]] std::vector<Totals> read_claims(const TextFile& file,
                                                std::span<const Puzzle> asked) const override {
    return claims_in_parts(file, asked,
                           [](const TextFile& part, const Puzzle&) { return read_totals(part); });
  }

  Judgement judge(const Puzzle& puzzle, const Totals& totals,
                  const Control* limits) const override {
    if (limits == nullptr) return {};
    const Judgement found{.solved_by = Backend::cpu};
    const bool counts_games = with_games_ || totals.games;
    const auto figures_of = [&](const Totals& one) {
      return fmt::format("{} solutions, {} games and {} pegs at the fewest", one.solutions,
                         counts_games ? one.games.value_or("no count of") : "uncounted",
                         one.fewest_pegs);
    };
    const std::string own = figures_of(
        solved_once(puzzle, [&] { return count(puzzle, counts_games, settings_, *limits); }));
    return figures_of(totals) == own
               ? found
               : found.wrong(fmt::format("answered {}, but there are {}", figures_of(totals), own));
  }

  [[nodiscard]] Outcome outcome_of(const std::vector<Totals>& all,
                                   const std::vector<Judgement>& /*judgements*/) const override {
    std::vector<std::string> answers;
    for (const Totals& totals : all) {
      const std::string games = with_games_ ? totals.games.value_or("none") + ' ' : "";
      answers.push_back(fmt::format("{} {}{}", totals.solutions, games, totals.fewest_pegs));
    }
    return outcome_of_first(answers);
  }

  SolutionOptions settings_{backend(), algorithm, options().text("store")};
  bool with_games_ = !options().has("only");
};

class Solve final : public OnPuzzle<Game, Answer> {
 public:
  using OnPuzzle::OnPuzzle;

  static Synopsis synopsis() {
    Synopsis own = synopsis_of(
        "solve", "Find a solution, or else the fewest pegs that can be left",
        {option::flag("fewest-moves", "A run of jumps by one peg is one move", use::solving),
         option::flag("fewest-moves", "Check too that no solution has fewer moves", use::verify),
         option::flag("show", "Draw the board after each jump", use::solve),
         option::count("pegs", 1, max_cells, "Pegs to place (default: up to half the cells)",
                       use::generate)});
    own.verify_help = "Replay games, and check any claim that there is no solution";
    own.takes_many_answers = true;
    own.answers_are_tables = true;
    own.generate_help = "Draw a random position that can be solved";
    return own;
  }

 private:
  Puzzle generate(std::uint64_t /*index*/) override {
    Puzzle puzzle = read_puzzle(options(), options().text("FILE"), console());
    const auto pegs =
        options().has("pegs") ? std::optional(options().count<int>("pegs")) : std::nullopt;
    if (pegs && *pegs > puzzle.board.size())
      throw InputError(
          fmt::format("--pegs is {}, but the board has {} cells", *pegs, puzzle.board.size()));
    puzzle.start = random_solvable_position(puzzle.board, puzzle.finishes(), pegs, seed());
    return puzzle;
  }

  [[nodiscard]] Record problem_record(const Puzzle& puzzle) const override {
    return {{"drawing", draw(puzzle.board, puzzle.start)}};
  }

  [[nodiscard]] std::vector<Game> solve_all(const Control& control) const override {
    return each([&](const Puzzle& puzzle) { return brainvita::solve(puzzle, settings_, control); });
  }

  [[nodiscard]] Record record(const Puzzle& puzzle, const Game& game) const override {
    return game_record(puzzle.board, game);
  }

  [[nodiscard]] std::string csv(const Puzzle& /*puzzle*/, const Game& game,
                                const Record& answer) const override {
    if (!game.solvable) console().warn(why_unsolved(game));
    return csv_table({"from_row", "from_col", "to_row", "to_col"}, answer["jumps"]);
  }

  void print_text(std::size_t index, const Game& game) const override {
    print_separator(index);
    console().print(options().flag("show") ? draw_game(problems[index], game)
                                           : write_game(problems[index].board, game));
  }

  [[nodiscard]] Answer claim_of(const Puzzle& puzzle, const Game& game) const override {
    return answer_of(puzzle.board, game);
  }

  [[nodiscard]] std::vector<Answer> read_claims(const TextFile& file,
                                                std::span<const Puzzle> asked) const override {
    if (asked.size() == 1) return read_answers(file, popcount(asked[0].start));
    return claims_in_parts(file, asked, [](const TextFile& part, const Puzzle& puzzle) {
      const std::vector<Answer> answers = read_answers(part, popcount(puzzle.start));
      check_answer_count(part, answers.size(), 1);
      return answers[0];
    });
  }

  /// It solves the puzzle only if a claim calls for that, and then only once.
  Judgement judge(const Puzzle& puzzle, const Answer& answer,
                  const Control* limits) const override {
    const auto [fault, pegs_left, moves] = replay(puzzle, answer);
    Judgement found{{pegs_left, moves}};
    if (fault) return found.wrong(*fault);
    const std::string length = fmt::format("{} jumps in {} moves", answer.jumps.size(), moves);
    if (answer.solvable && !settings_.fewest_moves)
      return found.right("legal, and a solution: " + length);
    if (limits == nullptr) return found;
    const Game& best =
        solved_once(puzzle, [&] { return brainvita::solve(puzzle, settings_, *limits); });
    found.solved_by = Backend::cpu;
    if (answer.solvable) {
      if (moves == moves_in(best.jumps)) return found.right("legal and best: " + length, true);
      return found.wrong(fmt::format("legal, but not the fewest moves: {}, where {} will do",
                                     length, moves_in(best.jumps)),
                         false);
    }
    if (best.solvable) return found.wrong("it says that there is no solution, and there is one");
    // A case asks for the game that leaves the fewest pegs too.
    if (answer.jumps.empty() && !answer.pegs_left && options().is_for(use::verify))
      return found.right("right: there is no solution");
    const std::string fewest =
        fmt::format("the fewest pegs that can be left is {}", best.pegs_left);
    return pegs_left == best.pegs_left
               ? found.right("right and best: there is no solution, and " + fewest, true)
               : found.wrong(fmt::format("there is no solution, but {}, not {}", fewest, pegs_left),
                             false);
  }

  [[nodiscard]] Outcome outcome_of(const std::vector<Answer>& answers,
                                   const std::vector<Judgement>& judgements) const override {
    std::vector<std::string> figures;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const Numbers& pegs_and_moves = judgements[i].figures;
      const std::string moves = settings_.fewest_moves ? fmt::format(" {}", pegs_and_moves[1]) : "";
      figures.push_back(std::to_string(pegs_and_moves[0]) +
                        (answers[i].solvable ? moves : " unsolvable"));
    }
    Outcome outcome = outcome_of_first(figures);
    if (outcome.verified_by == VerifiedBy::none && std::ranges::all_of(answers, &Answer::solvable))
      outcome.verified_by = VerifiedBy::replay;
    return outcome;
  }

  SolveOptions settings_{backend(), algorithm, options().flag("fewest-moves")};
};

}  // namespace
}  // namespace puzzlebench::brainvita

namespace puzzlebench::bench {

brainvita::EnumerateOptions enumerate_options(const Arguments& options, const Variant& variant) {
  return {
      variant.backend, brainvita::algorithm_names.parse(variant.algorithm),
      options.has("max-blanks") ? std::optional(options.count<int>("max-blanks")) : std::nullopt,
      options.text("store")};
}

Record level_record(const brainvita::Level& level) {
  return {{"blanks", level.blanks},
          {"total", level.total},
          {"unique", level.unique},
          {"similar", level.similar()},
          {"winning", or_null(level.winning)}};
}

Record game_record(const brainvita::Board& board, const brainvita::Game& game) {
  return {{"solvable", game.solvable},
          {"pegs_left", game.pegs_left},
          {"jumps", answer_of(board, game).jumps},
          {"moves", moves_in(game.jumps)}};
}

Workload brainvita_enumerate() { return describe<brainvita::Enumerate>("brainvita"); }
Workload brainvita_count() { return describe<brainvita::CountSolutions>("brainvita"); }
Workload brainvita_solve() { return describe<brainvita::Solve>("brainvita"); }

}  // namespace puzzlebench::bench
