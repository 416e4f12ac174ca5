#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/common/units.hpp"
#include "cpu/holmes/claims.hpp"
#include "cpu/holmes/formats.hpp"
#include "cpu/holmes/generate.hpp"
#include "cpu/holmes/solve.hpp"

namespace puzzlebench::cli {
namespace {

struct RecordFlags {
  Word file;
  Word form;

  void add_to(const Command& command) {
    command.option("FILE", "", file, "The recorded games (default: standard input)");
    command.option("--input", "FORM", form, "auto (default), comp305 or codejam");
  }
  [[nodiscard]] holmes::Input input() const {
    const holmes::Form chosen = holmes::form_names.parse(form.value_or("auto"));
    return read_games(TextFile::read(file.value_or("-"), holmes::max_file_bytes), chosen);
  }
};

struct JudgeFlags {
  RecordFlags record;
  SolverFlags solver;
  bool explain = false;
};

const char* player(bool is_enola) { return is_enola ? "Enola" : "Sherlock"; }

std::string explanation(const holmes::Game& game, const holmes::Analysis& analysis) {
  std::string text = fmt::format("  Mistakes by Enola: {}, by Sherlock: {}\n",
                                 analysis.enola_mistakes(), analysis.sherlock_mistakes());
  for (const holmes::Mistake& mistake : analysis.mistakes) {
    const holmes::Move played = game.moves[mistake.number - 1];
    const holmes::Move better =
        mistake.better.value();  // NOLINT(bugprone-unchecked-optional-access)
    text += fmt::format(
        "  Move {}: {} put tile {} in cell {}; tile {} in cell {} would have kept the win\n",
        mistake.number, player(mistake.is_enolas()), played.tile, played.cell, better.tile,
        better.cell);
  }
  return text + fmt::format("  {} wins from the last position\n", player(analysis.enola_wins));
}

std::vector<int> move_numbers(const holmes::Analysis& analysis) {
  std::vector<int> numbers(analysis.mistakes.size());
  std::ranges::transform(analysis.mistakes, numbers.begin(), &holmes::Mistake::number);
  return numbers;
}

std::string analysis_as_json(const holmes::Analysis& analysis, bool explain, Timing timing) {
  std::vector<std::string> better;
  for (const holmes::Mistake& mistake : analysis.mistakes) {
    if (mistake.better)
      better.push_back(
          fmt::format(R"({{"cell":{},"tile":{}}})", mistake.better->cell, mistake.better->tile));
  }
  return fmt::format(
      R"({{"enola_mistakes":{},"sherlock_mistakes":{},"total":{},"mistakes":[{}],{}"winner":"{}","seconds":{},"setup_seconds":{}}})"
      "\n",
      analysis.enola_mistakes(), analysis.sherlock_mistakes(), analysis.mistakes.size(),
      fmt::join(move_numbers(analysis), ","),
      explain ? fmt::format(R"("better_moves":[{}],)", join(better, ",")) : "",
      to_lower(player(analysis.enola_wins)), timing.seconds, timing.setup_seconds);
}

ExitCode solve_holmes(const JudgeFlags& flags) {
  const SolverSettings settings(flags.solver);
  if (flags.explain && settings.format == Format::csv)
    throw InputError("--explain goes with the formats text and json");
  const holmes::Input input = flags.record.input();
  std::vector<holmes::Analysis> analyses;
  const Timing each =
      settings
          .run("judging",
               [&](const Control& control) {
                 analyses = holmes::solve(input.games, {settings.backend, flags.explain}, control);
               })
          .shared_by(input.games.size());

  std::string text;
  bench::Records records{{"enola_mistakes", "sherlock_mistakes", "total", "mistakes", "winner"},
                         {}};
  for (std::size_t i = 0; i < analyses.size(); ++i) {
    const holmes::Analysis& analysis = analyses[i];
    if (settings.format == Format::text) {
      text += write_answer(input.form, i, analysis) +
              (flags.explain ? explanation(input.games[i], analysis) : "");
    } else if (settings.format == Format::json) {
      text += analysis_as_json(analysis, flags.explain, each);
    } else {
      records.rows.push_back({analysis.enola_mistakes(), analysis.sherlock_mistakes(),
                              std::uint64_t{analysis.mistakes.size()},
                              fmt::format("{}", fmt::join(move_numbers(analysis), " ")),
                              to_lower(player(analysis.enola_wins))});
    }
  }
  print(settings.format == Format::csv ? to_csv(records) : text);
  return ExitCode::answered;
}

struct CheckMistakesFlags {
  RecordFlags record;
  VerifyFlags verify;
};

ExitCode verify_holmes(const CheckMistakesFlags& flags) {
  // Up to here the reference takes a second or so at worst.
  constexpr int most_for_reference = 1000;
  Verdicts verdicts(flags.verify, flags.record.file);
  const holmes::Input input = flags.record.input();
  const TextFile answers = verdicts.read_answers(holmes::max_file_bytes);
  const std::vector<holmes::Claim> claims = holmes::read_claims(answers);
  check_answer_count(answers, claims.size(), input.games.size());
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Backend backend =
        input.games[i].size <= most_for_reference ? Backend::reference : Backend::cpu;
    const auto fault = fault_in(claims[i], holmes::solve(input.games[i], {backend}));
    verdicts.add(
        fault ? wrong(*fault)
              : Verdict{true, true,
                        fmt::format("right, by the {} back end's count", backend_names[backend])});
  }
  return verdicts.print("game");
}

struct MakeGamesFlags {
  Word size;
  Word moves;
  Word count;
  Word seed;
  bool hard = false;
};

ExitCode generate_holmes(const MakeGamesFlags& flags) {
  const std::uint64_t size = parse_count(flags.size.value_or("20"), "--size", 1, holmes::max_size);
  if (flags.count && flags.moves)
    throw InputError(
        "--count makes Code Jam's form, whose games are whole, so it does not go with --moves");
  const std::uint64_t count =
      parse_count(flags.count.value_or("1"), "--count", 1, holmes::max_size / size);
  const std::uint64_t moves = flags.moves ? parse_count(*flags.moves, "--moves", 0, size) : size;
  holmes::Input input{flags.count ? holmes::Form::codejam : holmes::Form::comp305, {}};
  for (std::uint64_t i = 0; i < count; ++i) {
    input.games.push_back((flags.hard ? holmes::hard_game : holmes::random_game)(
        static_cast<int>(size), parse_seed(flags.seed), i));
    input.games.back().moves.resize(moves);
  }
  print(write_games(input));
  return ExitCode::answered;
}

}  // namespace

void add_holmes(const Command& program) {
  const Command game =
      program.subcommand("holmes", "Count the mistakes in a game of adjacent and consecutive");

  const Command solve = game.subcommand("solve", "Find each player's mistakes");
  const auto judge = std::make_shared<JudgeFlags>();
  judge->record.add_to(solve);
  solve.flag("--explain", judge->explain, "Give a better move for each mistake, and the winner");
  judge->solver.add_to(solve);
  solve.on_run([judge] { return solve_holmes(*judge); });

  const Command verify = game.subcommand("verify", "Check counts of mistakes");
  const auto check = std::make_shared<CheckMistakesFlags>();
  check->record.add_to(verify);
  check->verify.add_to(verify);
  verify.on_run([check] { return verify_holmes(*check); });

  const Command generate = game.subcommand("generate", "Print a random game");
  const auto make = std::make_shared<MakeGamesFlags>();
  generate.option("--size", "N", make->size, "Cells and tiles (default: 20)");
  generate.option("--moves", "R", make->moves, "Stop after this many moves (default: N)");
  generate.flag("--hard", make->hard, "Make a game with many mistakes");
  generate.option("--count", "T", make->count, "Print this many games, in Code Jam's form");
  generate.option("--seed", "N", make->seed, "The same seed gives the same games (default: 0)");
  generate.on_run([make] { return generate_holmes(*make); });
}

}  // namespace puzzlebench::cli
