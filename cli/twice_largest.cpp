#include <memory>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cli/verdicts.hpp"
#include "cpu/common/units.hpp"
#include "cpu/twice_largest/answer.hpp"
#include "cpu/twice_largest/generate.hpp"
#include "cpu/twice_largest/read_values.hpp"
#include "cpu/twice_largest/solve.hpp"

namespace puzzlebench::cli {
namespace {

/// Adds to `seconds` the part of the time that was not spent reading.
std::int64_t index_in(const Word& file, Backend backend, const Control& control, double& seconds) {
  twice_largest::Leaders leaders(backend);
  TextStream text(file.value_or("-"));
  const auto size = static_cast<double>(text.size().value_or(0));
  twice_largest::read_values(
      text,
      [&](std::span<const std::int64_t> values) {
        control.check_time();
        if (size > 0) control.report(static_cast<double>(text.bytes_read()) / size);
        const auto start = Clock::now();
        leaders.add(values, control);
        seconds += seconds_since(start);
      },
      tell);
  try {
    return leaders.answer();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", text.name(), error.what()));
  }
}

struct ListOfNumbersFlags {
  Word file;
  SolverFlags solver;
  VerifyFlags verify;
  Word count;
};

ExitCode solve_twice_largest(const ListOfNumbersFlags& flags) {
  const SolverSettings settings(flags.solver);
  std::int64_t index = 0;
  double seconds = 0;
  const Timing whole = settings.run("reading", [&](const Control& control) {
    index = index_in(flags.file, settings.backend, control, seconds);
  });
  if (settings.format == Format::text) {
    print(fmt::format("{}\n", index));
  } else {
    print({{"index", "seconds", "setup_seconds"},
           {{index, seconds, whole.setup_seconds + whole.seconds - seconds}}},
          settings.format);
  }
  return ExitCode::answered;
}

ExitCode verify_twice_largest(const ListOfNumbersFlags& flags) {
  constexpr std::size_t most_answer_bytes = 4096;
  Verdicts verdicts(flags.verify, flags.file);
  double seconds = 0;
  const std::int64_t index = index_in(flags.file, Backend::reference, {}, seconds);
  const std::int64_t claimed = twice_largest::read_index(verdicts.read_answers(most_answer_bytes));
  verdicts.add(claimed == index ? Verdict{true, true, fmt::format("right: {}", index)}
                                : wrong(fmt::format("the answer is {}, not {}", index, claimed)));
  return verdicts.print("list");
}

ExitCode generate_twice_largest(const ListOfNumbersFlags& flags) {
  constexpr std::size_t piece_bytes = 65536;
  const std::uint64_t count = parse_count(flags.count.value_or("10"), "--count", 1, INT64_MAX);
  const twice_largest::RandomList list(count, parse_seed(flags.solver.seed));
  std::string text;
  for (std::uint64_t i = 0; i < count; ++i) {
    text += std::to_string(list[i]) + '\n';
    if (text.size() >= piece_bytes || i + 1 == count) print(std::exchange(text, ""));
  }
  return ExitCode::answered;
}

}  // namespace

void add_twice_largest(const Command& program) {
  const Command game =
      program.subcommand("twice-largest", "Is the largest number at least twice every other?");
  const auto flags = std::make_shared<ListOfNumbersFlags>();

  const Command solve = game.subcommand("solve", "Print its index if so, and otherwise -1");
  solve.option("FILE", "", flags->file, "64-bit integers (default: standard input)");
  flags->solver.add_to(solve);
  solve.on_run([flags] { return solve_twice_largest(*flags); });

  const Command verify = game.subcommand("verify", "Check an answer");
  verify.option("FILE", "", flags->file, "64-bit integers");
  flags->verify.add_to(verify);
  verify.on_run([flags] { return verify_twice_largest(*flags); });

  const Command generate = game.subcommand("generate", "Print a random list");
  generate.option("--count", "N", flags->count, "Numbers to print (default: 10)");
  generate.option("--seed", "N", flags->solver.seed,
                  "The same seed gives the same list (default: 0)");
  generate.on_run([flags] { return generate_twice_largest(*flags); });
}

}  // namespace puzzlebench::cli
